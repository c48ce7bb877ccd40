// The greys that a histogram for Otsu's level or equalisation covers.
//   MEASURED   1 for the image's own range, 0 for that of a byte
// validate: MEASURED=1
#if MEASURED
layout(std430) readonly buffer Statistics { vec4 least; vec4 greatest; };
#endif

uniform bool has_colour;

// The centres of the first bin and of the last.
vec2 greyRange() {
#if MEASURED
    vec3 low = has_colour ? least.rgb : least.rrr;
    vec3 high = has_colour ? greatest.rgb : greatest.rrr;
    vec2 range = vec2(min(low.r, min(low.g, low.b)), max(high.r, max(high.g, high.b)));
    range = mix(range, vec2(0.0, 1.0), isinf(range));
    if (range.y > range.x) return range;
#endif
    return vec2(0.0, 1.0);
}
