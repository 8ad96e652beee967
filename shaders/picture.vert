layout(location = 0) in vec3 position;
// From where the position falls on the screen, in pixels, with Y down.
layout(location = 1) in vec2 offset;
layout(location = 2) in vec2 inPicture;
layout(location = 3) in vec4 colour;

uniform float pixelsNearer;
uniform float density;

flat out vec4 tint;
out vec2 texel;

void main() {
    tint = colour;
    texel = inPicture;
    gl_Position = project(position, pixelsNearer);
    gl_Position.xy += vec2(offset.x, -offset.y) * density * 2.0 / viewportSize * gl_Position.w;
}
