flat in vec4 tint;
in float belowCut;

out vec4 fragment;

void main() {
    if (belowCut < 0.0) {
        discard;
    }
    fragment = vec4(tint.rgb, tint.a * opacity);
}
