uniform sampler2D picture;

flat in vec4 tint;
in vec2 texel;

out vec4 fragment;

void main() {
    // The bias keeps small letters from blurring.
    fragment = tint * texture(picture, texel / vec2(textureSize(picture, 0)), -0.6);
}
