// Ray-traces a spiral of glazed spheres around a mirrored one, on a polished floor at sunset.
#version 430
layout(local_size_x = 8, local_size_y = 8) in;

layout(rgba8) writeonly uniform image2D target;

const int sphere_count = 13;
const int bounces = 3;
const float far = 1e4;
const vec3 eye = vec3(0.15, 1.9, 8.9);
const vec3 sun = normalize(vec3(-0.3, 0.0, -1.0)); // Its lower half is the floor's reflection.
const vec3 lamp = normalize(vec3(-0.75, 0.7, 0.45));

// Centre and radius. Each rests on the floor.
#define SPHERE(x, z, radius) vec4(x, radius, z, radius)
const vec4 spheres[sphere_count] = vec4[](
    SPHERE(0.35, -0.3, 1.25), SPHERE(2.75, -0.9, 0.86), SPHERE(2.35, 1.1, 0.6), SPHERE(1.35, 2.2, 0.44),
    SPHERE(0.35, 2.6, 0.34), SPHERE(-0.5, 2.5, 0.28), SPHERE(-1.2, 2.15, 0.25), SPHERE(-1.8, 1.6, 0.23),
    SPHERE(-2.25, 0.85, 0.22), SPHERE(-2.5, -0.05, 0.21), SPHERE(-2.55, -1.1, 0.2), SPHERE(-2.4, -2.3, 0.19),
    SPHERE(-2.0, -3.5, 0.18));

struct Surface {
    float range;
    vec3 normal;
    vec3 colour;
    float shine; // The share of light that it mirrors when seen head-on.
};

vec3 sky(vec3 direction) {
    float height = max(direction.y, 0.0);
    float towards_sun = max(dot(direction, sun), 0.0);
    vec3 colour = mix(vec3(0.012, 0.035, 0.14), vec3(0.3, 0.14, 0.34), exp(-9.0 * height));
    colour += vec3(1.0, 0.3, 0.07) * exp(-22.0 * height) * (0.5 + 0.9 * pow(towards_sun, 6.0));
    colour += vec3(1.0, 0.42, 0.12) * (0.55 * pow(towards_sun, 60.0) + 1.2 * pow(towards_sun, 900.0));
    colour += vec3(9.0, 6.0, 3.0) * smoothstep(0.9996, 0.9998, towards_sun);
    return colour + vec3(14.0, 12.5, 11.0) * smoothstep(0.985, 0.992, dot(direction, lamp));
}

vec3 glaze(int index) {
    vec3 hue = 0.5 + 0.5 * cos(radians(360.0) * (0.92 + 0.075 * float(index) - vec3(0.0, 0.33, 0.62)));
    return 0.02 + 0.85 * hue * hue;
}

Surface floor_at(vec3 origin, vec3 direction) {
    float range = direction.y < 0.0 ? min(-origin.y / direction.y, far) : far;
    vec2 wave = sin(radians(180.0) * (origin + range * direction).xz * mat2(0.6, 0.45, -0.45, 0.6));
    float tile = clamp(wave.x * wave.y * 2000.0 / (range * range), -1.0, 1.0); // Fades before it can alias.
    return Surface(range, vec3(0.0, 1.0, 0.0), vec3(0.05, 0.055, 0.085) * (1.0 + 0.55 * tile), 0.12);
}

Surface trace(vec3 origin, vec3 direction) {
    Surface nearest = floor_at(origin, direction);
    int hit = -1;
    vec3 centre = vec3(0.0);
    for (int i = 0; i < sphere_count; ++i) {
        vec3 offset = spheres[i].xyz - origin;
        float along = dot(offset, direction);
        float inside = spheres[i].w * spheres[i].w + along * along - dot(offset, offset);
        float range = along - sqrt(max(inside, 0.0));
        bool is_nearer = inside > 0.0 && range > 0.0 && range < nearest.range;
        nearest.range = is_nearer ? range : nearest.range;
        centre = is_nearer ? spheres[i].xyz : centre;
        hit = is_nearer ? i : hit;
    }
    if (hit < 0) return nearest;
    vec3 normal = normalize(origin + nearest.range * direction - centre);
    return Surface(nearest.range, normal, hit == 0 ? vec3(0.02) : glaze(hit), hit == 0 ? 0.8 : 0.06);
}

// Each sphere hides a part of the sky, and casts a shadow that softens with distance.
vec3 light_at(vec3 point, vec3 normal) {
    float open_sky = 1.0;
    float lit = max(dot(normal, lamp), 0.0);
    for (int i = 0; i < sphere_count; ++i) {
        vec3 offset = spheres[i].xyz - point;
        float radius = spheres[i].w;
        float reach = inversesqrt(dot(offset, offset));
        open_sky *= 1.0 - max(dot(normal, offset), 0.0) * radius * radius * reach * reach * reach;
        float along = dot(offset, lamp);
        float clearance = length(offset - along * lamp) - radius;
        lit *= along > 0.0 ? smoothstep(-0.15, 0.15, clearance / along) : 1.0;
    }
    return vec3(1.35, 1.15, 0.95) * lit + vec3(0.3, 0.25, 0.42) * open_sky;
}

vec3 radiance(vec3 direction) {
    vec3 origin = eye;
    vec3 total = vec3(0.0);
    float weight = 1.0;
    for (int bounce = 0; bounce < bounces; ++bounce) {
        Surface surface = trace(origin, direction);
        if (surface.range >= far) break;
        origin += surface.range * direction + 1e-3 * surface.normal;
        float grazing = clamp(1.0 + dot(direction, surface.normal), 0.0, 1.0);
        float mirrored = mix(surface.shine, 1.0, pow(grazing, 7.0));
        total += weight * (1.0 - mirrored) * surface.colour * light_at(origin, surface.normal);
        weight *= mirrored;
        direction = reflect(direction, surface.normal);
    }
    return total + weight * sky(direction) * smoothstep(-0.3, 0.0, direction.y);
}

void main() {
    const vec2 rotated_grid[4] = vec2[](vec2(0.375, 0.125), vec2(0.875, 0.375), vec2(0.625, 0.875), vec2(0.125, 0.625));
    ivec2 pixel = getGlobalId().xy;
    vec2 size = vec2(imageSize(target));
    vec3 colour = vec3(0.0);
    for (int i = 0; i < rotated_grid.length(); ++i) {
        vec2 film = (vec2(pixel) + rotated_grid[i] - 0.5 * size) / size.y;
        colour += 1.0 - exp(-1.4 * radiance(normalize(vec3(film.x, -film.y - 0.22, -1.9))));
    }
    colour = pow(colour / float(rotated_grid.length()), vec3(1.0 / 2.2));
    imageStore(target, pixel, vec4(mix(colour, smoothstep(0.0, 1.0, colour), 0.7), 1.0));
}
