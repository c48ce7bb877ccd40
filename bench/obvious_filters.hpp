#pragma once

// The shaders that most people write: a thread for each pixel, imageLoad, and an 8-bit image between passes.

#include <string_view>

namespace bench::obvious {

inline constexpr std::string_view prelude = R"(
    layout(local_size_x = 16, local_size_y = 16) in;
    layout(rgba8) readonly uniform image2D source;
    layout(rgba8) writeonly uniform image2D target;
    const int side = 2 * RADIUS + 1;
    vec4 at(ivec2 offset) { return imageLoad(source, clamp(getGlobalId().xy + offset, ivec2(0), imageSize(source) - 1)); }
    vec4 at(int x, int y) { return at(ivec2(x, y)); }
    vec4 sobel(ivec2 place, ivec2 axis) {
        return at(place + axis - axis.yx) + 2.0 * at(place + axis) + at(place + axis + axis.yx) -
               at(place - axis - axis.yx) - 2.0 * at(place - axis) - at(place - axis + axis.yx);
    }
    vec4 filtered();
    void main() { imageStore(target, getGlobalId().xy, filtered()); })";

inline constexpr std::string_view copy = "vec4 filtered() { return at(0, 0); }";

inline constexpr std::string_view sobel = "vec4 filtered() { return vec4(sobel(ivec2(0), ivec2(1, 0)).rgb, 1.0); }";

inline constexpr std::string_view one_axis = R"(
    uniform ivec2 axis;
    uniform float taps[side];
    layout(rgba8) readonly uniform image2D original;
    vec4 filtered() {
        vec4 sum = vec4(0.0);
        for (int i = -RADIUS; i <= RADIUS; ++i) sum += taps[i + RADIUS] * at(i * axis);
        return SHARPENS ? 2.0 * imageLoad(original, getGlobalId().xy) - sum : sum;
    })";

inline constexpr std::string_view convolve = R"(
    uniform float weights[side * side];
    vec4 filtered() {
        vec4 sum = vec4(0.0);
        for (int y = 0; y < side; ++y)
            for (int x = 0; x < side; ++x) sum += weights[y * side + x] * at(x - RADIUS, y - RADIUS);
        return sum;
    })";

inline constexpr std::string_view morphology = R"(
    vec4 filtered() {
        vec4 best = at(0, 0);
        for (int y = -RADIUS; y <= RADIUS; ++y)
            for (int x = -RADIUS; x <= RADIUS; ++x) best = PICK(best, at(x, y));
        return best;
    })";

inline constexpr std::string_view median = R"(
    vec4 filtered() {
        vec4 values[side * side];
        for (int i = 0; i < side * side; ++i) values[i] = at(i % side - RADIUS, i / side - RADIUS);
        for (int i = 0; i <= side * side / 2; ++i) {
            for (int j = i + 1; j < side * side; ++j) {
                vec4 least = min(values[i], values[j]);
                values[j] = max(values[i], values[j]);
                values[i] = least;
            }
        }
        return values[side * side / 2];
    })";

inline constexpr std::string_view bilateral = R"(
    uniform vec2 sigmas;
    vec4 filtered() {
        vec3 center = at(0, 0).rgb;
        vec4 sum = vec4(0.0);
        for (int y = -RADIUS; y <= RADIUS; ++y) {
            for (int x = -RADIUS; x <= RADIUS; ++x) {
                if (x * x + y * y > RADIUS * RADIUS) continue;
                vec3 color = at(x, y).rgb;
                vec2 apart = vec2(length(vec2(x, y)), distance(color, center)) / sigmas;
                sum += exp(-0.5 * dot(apart, apart)) * vec4(color, 1.0);
            }
        }
        return sum / sum.a;
    })";

/// Canny's peaks in the red channel: 1 for a strong one, and 0.5 for a weak one.
inline constexpr std::string_view peaks = R"(
    uniform vec2 thresholds;
    vec2 gradient(ivec2 place) { return vec2(sobel(place, ivec2(1, 0)).r, sobel(place, ivec2(0, 1)).r); }
    vec4 filtered() {
        vec2 here = gradient(ivec2(0));
        float size = length(here);
        ivec2 across = ivec2(round(1.3066 * here / max(size, 1e-9)));
        bool isPeak = size > length(gradient(-across)) && size >= length(gradient(across));
        return vec4(isPeak ? dot(step(thresholds, vec2(size)), vec2(0.5)) : 0.0);
    })";

/// One step of hysteresis.
inline constexpr std::string_view grow = R"(
    buffer Changed { uint changed; };
    vec4 filtered() {
        vec4 here = at(0, 0);
        if (here.r == 0.0 || here.r == 1.0) return here;
        for (int i = 0; i < 9; ++i) {
            if (at(i % 3 - 1, i / 3 - 1).r == 1.0) {
                changed = 1u;
                return vec4(1.0);
            }
        }
        return here;
    })";

} // namespace bench::obvious
