flat in vec4 tint;
flat in vec3 halfWidthLengthDashed;
noperspective in vec2 alongAcross;

out vec4 fragment;

void main() {
    vec2 offLine = alongAcross - vec2(clamp(alongAcross.x, 0.0, halfWidthLengthDashed.y), 0.0);
    float coverage = clamp(halfWidthLengthDashed.x + 0.5 - length(offLine), 0.0, 1.0);
    float dash = halfWidthLengthDashed.z == 0.0 ? 1.0 : step(fract(alongAcross.x / (11.0 * pixelScale)), 0.6);
    fragment = vec4(tint.rgb, tint.a * coverage * dash * opacity);
}
