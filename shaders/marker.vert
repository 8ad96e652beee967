layout(location = 0) in vec3 position;
// The width in pixels, and the glyph's number.
layout(location = 2) in vec2 shape;
layout(location = 3) in vec4 colour;

flat out vec4 tint;
flat out vec2 sizeGlyph;
out float belowCut;

void main() {
    tint = colour;
    sizeGlyph = vec2(shape.x * pixelScale, shape.y);
    gl_PointSize = 1.5 * sizeGlyph.x + 4.0;
    belowCut = cutHeight - position.y;
    gl_Position = project(position, gl_PointSize);
}
