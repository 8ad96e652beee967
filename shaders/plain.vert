layout(location = 0) in vec3 position;
layout(location = 3) in vec4 colour;

uniform float pixelsNearer;

flat out vec4 tint;
out float belowCut;

void main() {
    tint = colour;
    belowCut = cutHeight - position.y;
    gl_Position = project(position, pixelsNearer);
}
