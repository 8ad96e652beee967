uniform sampler2DShadow shadows;
// The map's own coordinates, in grid squares: an offset and a factor.
uniform vec3 toGrid;

// The depth of what must be seen. Where a fragment is in front of that, it would hide it.
uniform sampler2DShadow mustBeSeen;
// 0 draws everything, 1 only what hides nothing, and 2 only what does.
uniform float seeThroughPass;

flat in vec4 tint;
flat in float sunlight;
flat in float skylight;
flat in float style;
flat in vec2 uphill;
in vec2 inPlan;
in vec3 inShadowMap;
in float belowCut;

out vec4 fragment;

void main() {
    vec2 cell = toGrid.xy + inPlan * toGrid.z;
    vec2 perPixel = fwidth(cell);
    vec2 fromLine = abs(fract(cell + 0.5) - 0.5) / perPixel;
    float gridLine = max(1.0 - min(fromLine.x, fromLine.y), 0.0) * clamp(1.5 - 8.0 * max(perPixel.x, perPixel.y), 0.0, 1.0);
    float stripe = smoothstep(0.2, 0.3, abs(fract(cell.x + cell.y) - 0.5));

    float rung = dot(cell, uphill) + 0.8 * abs(fract(dot(cell, vec2(-uphill.y, uphill.x)) * 0.5) - 0.5) * 2.0;
    float chevron = smoothstep(0.3, 0.4, abs(fract(rung * 0.5) - 0.5));
    if (belowCut < 0.0) {
        discard;
    }
    if (seeThroughPass != 0.0) {
        bool hides = texture(mustBeSeen, vec3(gl_FragCoord.xy / viewportSize, gl_FragCoord.z)) > 0.5;
        if (hides != (seeThroughPass == 2.0)) {
            discard;
        }
    }

    // The styles are plain, gridded, hatched, unlit, one-sided and chevrons.
    float marking = style == 1.0 ? 1.0 - 0.09 * gridLine : style == 2.0 ? 1.0 - 0.22 * stripe : 1.0;
    marking += style == 5.0 ? 0.22 * chevron : 0.0;
    float lit = skylight + 0.48 * sunlight * texture(shadows, inShadowMap);
    fragment = vec4(tint.rgb * (style == 3.0 ? 1.0 : marking * lit), tint.a * opacity);
}
