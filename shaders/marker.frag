flat in vec4 tint;
flat in vec2 sizeGlyph;
in float belowCut;

out vec4 fragment;

// Pixels outside the glyph. The numbers follow the Glyph enumeration.
float outside(vec2 p, float radius, int glyph) {
    if (glyph == 1 || glyph == 2) {
        float down = glyph == 1 ? p.y : -p.y;
        return max(0.866 * abs(p.x) - 0.5 * down, down) - 0.62 * radius;
    }
    if (glyph == 3) {
        return 0.707 * (abs(p.x) + abs(p.y)) - 0.82 * radius;
    }
    if (glyph == 4) {
        return max(abs(p.x), abs(p.y)) - 0.8 * radius;
    }
    return glyph == 5 ? abs(length(p) - radius) - 1.1 * pixelScale : length(p) - radius;
}

void main() {
    if (belowCut < 0.0) {
        discard;
    }
    vec2 p = (gl_PointCoord - 0.5) * (1.5 * sizeGlyph.x + 4.0);
    float gap = outside(p, sizeGlyph.x / 2.0, int(sizeGlyph.y));
    // A dark rim keeps a marker legible on any ground, but would swamp a small one.
    float rim = clamp(sizeGlyph.x / pixelScale / 2.0 - 1.5, 0.0, 1.0);
    vec3 colour = mix(tint.rgb, vec3(0.05), rim * clamp(gap + 0.5, 0.0, 1.0));
    fragment = vec4(colour, tint.a * opacity * clamp(0.4 + rim - gap, 0.0, 1.0));
}
