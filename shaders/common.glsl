// Put in front of every shader. WebGL has no clip distances, so a vertex shader gives `belowCut` instead, and the
// fragment is discarded where that is negative.

uniform mat4 view;
uniform mat4 projection;
uniform vec2 viewportSize;
uniform float pixelScale;
uniform float opacity;
uniform float cutHeight;

// Brings a point towards the eye by the depth of some pixels, without moving it on the screen. What lies on the
// surface then shows in front of it, at any zoom.
vec4 project(vec3 position, float pixelsNearer) {
    vec4 seen = view * vec4(position, 1.0);
    bool hasPerspective = projection[3][3] == 0.0;
    float pixel = 2.0 * (hasPerspective ? -seen.z : 1.0) / (projection[1][1] * viewportSize.y);
    seen.xyz += (hasPerspective ? normalize(-seen.xyz) : vec3(0.0, 0.0, 1.0)) * pixel * pixelsNearer;
    return projection * seen;
}
