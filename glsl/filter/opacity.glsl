// For filters that treat opacity in their own way. Include it after pixels.glsl.
//   OPACITY   its channel, or 0 if there is none

#if OPACITY
float opacityOf(Pixel value) { return value[OPACITY]; }
Pixel withOpacity(Pixel value, float opacity) {
    value[OPACITY] = opacity;
    return value;
}
Pixel unweigh(Pixel average) {
    vec4 color = unweighByAlpha(vec4(widen(average).rgb, opacityOf(average)));
    return withOpacity(Pixel(color), color.a);
}
// Turns a sum of weighed pixels, by weights that add up to `total`, into one where each neighbour lies over `center`.
// That needs no division, which weights of both signs would not survive.
Pixel overCenter(Pixel sum, float total, Pixel center) { return sum + (total - opacityOf(sum)) * center; }
#else
float opacityOf(Pixel value) { return 1.0; }
Pixel withOpacity(Pixel value, float opacity) { return value; }
Pixel unweigh(Pixel average) { return average; }
Pixel overCenter(Pixel sum, float total, Pixel center) { return sum; }
#endif
