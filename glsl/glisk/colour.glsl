// Transfer curves, colour spaces and tone curves. Colours have sRGB's primaries, and white is 1.
#pragma once

// IEC 61966-2-1. Both go on past 0 and 1, so they lose nothing of a floating-point colour.
vec3 srgbToLinear(vec3 encoded) {
    vec3 curve = pow((max(encoded, 0.04045) + 0.055) / 1.055, vec3(2.4));
    return mix(curve, encoded / 12.92, lessThanEqual(encoded, vec3(0.04045)));
}

vec3 linearToSrgb(vec3 light) {
    vec3 curve = 1.055 * pow(max(light, 0.0031308), vec3(1.0 / 2.4)) - 0.055;
    return mix(curve, 12.92 * light, lessThanEqual(light, vec3(0.0031308)));
}

vec4 srgbToLinear(vec4 encoded) { return vec4(srgbToLinear(encoded.rgb), encoded.a); }
vec4 linearToSrgb(vec4 light) { return vec4(linearToSrgb(light.rgb), light.a); }

// The brightness of linear light (Rec. 709).
float luminance(vec3 light) { return dot(light, vec3(0.2126, 0.7152, 0.0722)); }

// The grey of an encoded colour (Rec. 601). A colour that is grey already stays exactly as it is.
float luma(vec3 encoded) { return encoded.g + 0.299 * (encoded.r - encoded.g) + 0.114 * (encoded.b - encoded.g); }

// Full-range Rec. 601, as in JPEG, with Cb and Cr from -0.5 to 0.5.
vec3 rgbToYcbcr(vec3 encoded) {
    float y = luma(encoded);
    return vec3(y, (encoded.b - y) / 1.772, (encoded.r - y) / 1.402);
}

vec3 ycbcrToRgb(vec3 ycbcr) {
    float red = 1.402 * ycbcr.z;
    float blue = 1.772 * ycbcr.y;
    return ycbcr.x + vec3(red, -(0.299 * red + 0.114 * blue) / 0.587, blue);
}

// Hue is in turns, from red at 0 through green to blue.
vec3 rgbToHsv(vec3 color) {
    float value = max(color.r, max(color.g, color.b));
    float chroma = value - min(color.r, min(color.g, color.b));
    if (chroma == 0.0) return vec3(0.0, 0.0, value);
    float sixths = value == color.r   ? (color.g - color.b) / chroma
                   : value == color.g ? (color.b - color.r) / chroma + 2.0
                                      : (color.r - color.g) / chroma + 4.0;
    return vec3(fract(sixths / 6.0), chroma / value, value);
}

vec3 hsvToRgb(vec3 hsv) {
    vec3 turnsAway = abs(fract(hsv.x - vec3(0.0, 1.0, 2.0) / 3.0 + 0.5) - 0.5);
    return hsv.z * (1.0 - hsv.y * clamp(6.0 * turnsAway - 1.0, 0.0, 1.0));
}

// Tone curves take any linear light, infinity too, to linear light from 0 to 1.
vec3 toneMapReinhard(vec3 light) {
    vec3 x = clamp(light, 0.0, 1e9);
    return x / (1.0 + x);
}

// Narkowicz's rational fit of the ACES film curve.
vec3 toneMapAces(vec3 light) {
    vec3 x = clamp(light, 0.0, 1e9);
    return min(x * (2.51 * x + 0.03) / (x * (2.43 * x + 0.59) + 0.14), 1.0);
}
