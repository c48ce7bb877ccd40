layout(local_size_x = 8, local_size_y = 8) in;

uniform sampler2D source;
layout(rgba16f) uniform image2D target;
uniform float share;

// Four bilinear taps around the target's pixel, `reach` texels of the source away on each axis.
vec4 blurred(float reach) {
    vec2 centre = (vec2(getGlobalId().xy) + 0.5) / vec2(imageSize(target));
    vec2 d = reach / vec2(textureSize(source, 0));
    return 0.25 * (texture(source, centre + d) + texture(source, centre + vec2(d.x, -d.y)) +
                   texture(source, centre - d) + texture(source, centre - vec2(d.x, -d.y)));
}

// Down the chain, each level is made from the one before.
void main() { imageStore(target, getGlobalId().xy, blurred(0.75)); }

// Up the chain, each level takes a share of the blurrier one.
void spread() {
    ivec2 pixel = getGlobalId().xy;
    imageStore(target, pixel, mix(imageLoad(target, pixel), blurred(0.5), share));
}
