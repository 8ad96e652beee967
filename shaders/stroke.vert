layout(location = 0) in vec3 from;
layout(location = 1) in vec3 to;
// Which end (0 or 1), which hand (-1 or 1), the width in pixels, and whether it is dashed.
layout(location = 2) in vec4 shape;
layout(location = 3) in vec4 colour;

uniform float pixelsNearer;

flat out vec4 tint;
flat out vec3 halfWidthLengthDashed;
// Pixels along and across the line, times w, and then w. Dividing the two undoes the perspective of interpolation.
out vec3 onScreen;
out float belowCut;

void main() {
    float halfWidth = 0.5 * shape.z * pixelScale;
    vec4 a = project(from, pixelsNearer + 2.0 * halfWidth);
    vec4 b = project(to, pixelsNearer + 2.0 * halfWidth);
    // An end behind the eye has no place on the screen, so it is cut at the near plane.
    float aInside = a.z + a.w;
    float bInside = b.z + b.w;
    vec4 cut = mix(a, b, aInside / (aInside - bInside));
    a = aInside < 0.0 && bInside > 0.0 ? cut : a;
    b = bInside < 0.0 && aInside > 0.0 ? cut : b;

    vec2 span = (b.xy / b.w - a.xy / a.w) * viewportSize / 2.0;
    float pixels = length(span);
    vec2 along = pixels > 1e-4 ? span / pixels : vec2(1.0, 0.0);
    float margin = halfWidth + 1.0;
    vec2 shift = vec2(2.0 * shape.x - 1.0, shape.y) * margin;
    vec4 end = shape.x == 0.0 ? a : b;

    tint = colour;
    halfWidthLengthDashed = vec3(halfWidth, pixels, shape.w);
    onScreen = vec3(shift + vec2(shape.x * pixels, 0.0), 1.0) * end.w;
    belowCut = cutHeight - mix(from.y, to.y, shape.x);
    gl_Position = end + vec4((along * shift.x + vec2(-along.y, along.x) * shift.y) * 2.0 / viewportSize * end.w, 0.0, 0.0);
}
