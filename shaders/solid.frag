uniform sampler2DShadow shadows;
// The map's own coordinates, in grid squares: an offset and a factor.
uniform vec3 toGrid;

flat in vec4 tint;
flat in float sunlight;
flat in float skylight;
flat in float style;
in vec2 inPlan;
in vec3 inShadowMap;

out vec4 fragment;

void main() {
    vec2 cell = toGrid.xy + inPlan * toGrid.z;
    vec2 perPixel = fwidth(cell);
    vec2 fromLine = abs(fract(cell + 0.5) - 0.5) / perPixel;
    float gridLine = max(1.0 - min(fromLine.x, fromLine.y), 0.0) * clamp(1.5 - 8.0 * max(perPixel.x, perPixel.y), 0.0, 1.0);
    float stripe = smoothstep(0.2, 0.3, abs(fract(cell.x + cell.y) - 0.5));

    // The styles are plain, gridded, hatched, unlit and one-sided.
    float marking = style == 1.0 ? 1.0 - 0.09 * gridLine : style == 2.0 ? 1.0 - 0.22 * stripe : 1.0;
    float lit = skylight + 0.48 * sunlight * texture(shadows, inShadowMap);
    fragment = vec4(tint.rgb * (style == 3.0 ? 1.0 : marking * lit), tint.a * opacity);
}
