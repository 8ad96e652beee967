flat in vec4 tint;
flat in vec3 halfWidthLengthDashed;
in vec3 onScreen;
in float belowCut;

out vec4 fragment;

void main() {
    if (belowCut < 0.0) {
        discard;
    }
    vec2 alongAcross = onScreen.xy / onScreen.z;
    vec2 offLine = alongAcross - vec2(clamp(alongAcross.x, 0.0, halfWidthLengthDashed.y), 0.0);
    float coverage = clamp(halfWidthLengthDashed.x + 0.5 - length(offLine), 0.0, 1.0);
    float dash = halfWidthLengthDashed.z == 0.0 ? 1.0 : step(fract(alongAcross.x / (11.0 * pixelScale)), 0.6);
    fragment = vec4(tint.rgb, tint.a * coverage * dash * opacity);
}
