layout(location = 0) in vec3 position;
layout(location = 1) in vec3 normal;
layout(location = 2) in float pattern;
layout(location = 3) in vec4 colour;

uniform mat4 toShadow;
uniform vec3 toSun;
uniform float pixelsNearer;

flat out vec4 tint;
flat out float sunlight;
flat out float skylight;
flat out float style;
flat out vec2 uphill;
out vec2 inPlan;
out vec3 inShadowMap;
out float belowCut;

void main() {
    // Winding is ignored, so a face is lit on whichever side is seen.
    vec3 toEye = projection[3][3] == 0.0 ? -(view * vec4(position, 1.0)).xyz : vec3(0.0, 0.0, 1.0);
    vec3 facing = dot(mat3(view) * normal, toEye) < 0.0 ? -normal : normal;
    tint = colour;
    sunlight = max(dot(facing, toSun), 0.0);
    skylight = 0.5 + 0.12 * facing.y + 0.06 * facing.z;
    style = pattern;
    uphill = -normal.xz * sign(normal.y) / max(length(normal.xz), 1e-6);
    inPlan = position.xz;
    inShadowMap = (toShadow * vec4(position + facing * 0.0015, 1.0)).xyz * 0.5 + 0.5;
    // A level's ceilings and near walls are seen from behind, and would hide what is inside.
    bool isCulled = pattern == 4.0 && facing != normal;
    belowCut = isCulled ? -1.0 : cutHeight - position.y;
    gl_Position = project(position, pixelsNearer);
}
