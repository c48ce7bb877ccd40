#include "common.hpp"

namespace {

struct KindCase {
    ImageKind kind;
    std::string suffix;
    glisk::Extent size;
    int layers;
    std::string pixel;     ///< Of the last pixel, for imageLoad.
    std::string direction; ///< Of the last pixel, for texture().
};

Image float_image(glisk::Extent size, const Floats& values) {
    Image image(gpu(), {.size = size, .format = Format::r32f});
    image.write(values);
    return image;
}

} // namespace

TEST_CASE("every kind of image transfers, loads, stores and samples") {
    const KindCase is = GENERATE(values<KindCase>({
        {ImageKind::d1, "1D", {3}, 1, "2", "0.99"},
        {ImageKind::d2, "2D", {3, 2}, 1, "ivec2(2, 1)", "vec2(0.99)"},
        {ImageKind::d3, "3D", {3, 2, 4}, 1, "ivec3(2, 1, 3)", "vec3(0.99)"},
        {ImageKind::d1_array, "1DArray", {3}, 4, "ivec2(2, 3)", "vec2(0.99, 3)"},
        {ImageKind::d2_array, "2DArray", {3, 2}, 4, "ivec3(2, 1, 3)", "vec3(0.99, 0.99, 3)"},
        {ImageKind::cube, "Cube", {3, 3}, 1, "ivec3(2, 2, 5)", "vec3(-0.7, -0.7, -1)"},
        {ImageKind::cube_array, "CubeArray", {3, 3}, 2, "ivec3(2, 2, 11)", "vec4(-0.7, -0.7, -1, 1)"},
        {ImageKind::rectangle, "2DRect", {3, 2}, 1, "ivec2(2, 1)", "vec2(2.5, 1.5)"},
    }));
    CAPTURE(is.suffix);
    const Image image(gpu(), {.size = is.size, .format = Format::r32f, .kind = is.kind, .layers = is.layers});
    const std::size_t count = is.size.count() * std::size_t(image.layers());
    REQUIRE(image.read<float>() == Floats(count));
    Floats values = ramp<float>(count, 1);
    image.write(values);

    const std::string declarations =
        "layout(r32f) uniform image" + is.suffix + " loaded; uniform sampler" + is.suffix + " same;";
    REQUIRE(evaluate(declarations, {"imageLoad(loaded, " + is.pixel + ").x", "texture(same, " + is.direction + ").x"},
                     {{"loaded", image}, {"same", sampled(image, {.filter = glisk::Filter::nearest})}}) ==
            Floats(2, float(count)));
    Program(gpu(), declarations + "void main() { imageStore(loaded, " + is.pixel + ", vec4(-1)); }").dispatch(1, image);
    values.back() = -1;
    REQUIRE(image.read<float>() == values);

    if (image.layers() == 1) return;
    const glisk::ImageView layer = image.layer(1);
    const bool is_1d = layer.kind() == ImageKind::d1;
    const std::string suffix = is_1d ? "1D" : "2D";
    const std::string origin = is_1d ? "0" : "ivec2(0)";
    const Floats own = ramp<float>(is.size.count(), 500);
    layer.write(own);
    std::copy(own.begin(), own.end(), values.begin() + std::ptrdiff_t(own.size()));
    REQUIRE(layer.read<float>() == own);
    REQUIRE(evaluate("layout(r32f) uniform image" + suffix + " loaded; uniform sampler" + suffix + " same;",
                     {"imageLoad(loaded, " + origin + ").x", "texelFetch(same, " + origin + ", 0).x"},
                     {{"loaded", layer}, {"same", layer}}) == Floats{500, 500});
    image.layer(2).fill(7.f);
    std::fill_n(values.begin() + 2 * std::ptrdiff_t(own.size()), own.size(), 7.f);
    REQUIRE(image.read<float>() == values);
}

TEST_CASE("sampling is linear and clamped unless a sampler says otherwise") {
    const Image image = float_image({2, 1}, {2, 4});
    const auto at = [&](const glisk::Argument& source) {
        return evaluate(
            "uniform sampler2D s;",
            {"texture(s, vec2(0.375, 0.5)).x", "texture(s, vec2(1.25, 0.5)).x", "texture(s, vec2(1.75, 0.5)).x"},
            {{"s", source}});
    };
    using glisk::Wrap;
    REQUIRE(at(image) == Floats{2.5, 4, 4});
    REQUIRE(at(sampled(image, {.filter = glisk::Filter::nearest, .wrap = Wrap::repeat})) == Floats{2, 2, 4});
    REQUIRE(at(sampled(image, {.wrap = Wrap::mirror})) == Floats{2.5, 4, 2});
    REQUIRE(at(sampled(image, {.wrap = Wrap::border, .border = glm::vec4(1)})) == Floats{2.5, 1, 1});
    REQUIRE(at(image) == Floats{2.5, 4, 4});
}

TEST_CASE("a depth image is read plainly or compared, as the shader declares") {
    const Format format = GENERATE(Format::depth16, Format::depth24, Format::depth32f, Format::depth24_stencil8);
    CAPTURE(format);
    const Image depth(gpu(), {.size = {1, 1}, .format = format});
    depth.write(Floats{0.5});
    REQUIRE(evaluate("uniform sampler2D plain; uniform sampler2DShadow shadow, reversed;",
                     {"round(100.0 * texture(plain, vec2(0.5)).x)", "texture(shadow, vec3(0.5, 0.5, 0.4))",
                      "texture(shadow, vec3(0.5, 0.5, 0.6))", "texture(reversed, vec3(0.5, 0.5, 0.6))"},
                     {{"plain", depth},
                      {"shadow", depth},
                      {"reversed", sampled(depth, {.compare = glisk::Compare::greater})}}) == Floats{50, 1, 0, 1});
}

TEST_CASE("one level is sampled while another is written") {
    const Image pyramid(gpu(), {.size = {8, 4}, .format = Format::r32f, .levels = glisk::all_levels});
    REQUIRE(pyramid.levels() == 4);
    REQUIRE(pyramid.level(3).size() == glisk::Extent(1, 1));
    pyramid.level(0).fill(1.f);
    const Program grow(gpu(), R"(
        uniform sampler2D source;
        writeonly uniform image2D target;
        void main() { imageStore(target, getGlobalId().xy, textureLod(source, vec2(0.5), 5.0) + float(textureSize(source, 0).x)); })");
    for (int level = 1; level < 4; ++level)
        grow.dispatch(pyramid.level(level).size(), pyramid.level(level - 1), pyramid.level(level));
    REQUIRE(pyramid.level(2).read<float>() == Floats{13, 13});
    REQUIRE(evaluate("uniform sampler2D s;", {"textureLod(s, vec2(0.5), 3.0).x", "textureLod(s, vec2(0.5), 0.5).x"},
                     {{"s", pyramid}}) == Floats{15, 5});
}

TEST_CASE("mipmaps are made from what a shader wrote") {
    const Image array(gpu(), {.size = {2, 2}, .format = Format::r32f, .levels = 2, .layers = 2});
    Program(gpu(), "writeonly uniform image2DArray target; void main() { imageStore(target, getGlobalId(), "
                   "vec4(getGlobalIndex())); }")
        .dispatch({2, 2, 2}, array);
    array.layer(1).generate_mipmaps();
    REQUIRE(array.level(1).read<float>() == Floats{0, 5.5});
    array.generate_mipmaps();
    REQUIRE(array.level(1).read<float>() == Floats{1.5, 5.5});
    REQUIRE_ERROR(Image(gpu(), {.size = {2, 2}, .format = Format::r32ui, .levels = 2}).generate_mipmaps(),
                  format_mismatch);
}

TEST_CASE("arrays of images and samplers, and samplers in structs, are bound") {
    std::vector<Image> images;
    for (const float value : {1.f, 2.f, 3.f}) images.push_back(float_image({1, 1}, {value}));
    const std::string declarations = "uniform sampler2D maps[3]; layout(r32f) uniform image2D planes[2]; struct M { "
                                     "sampler2D map; float gain; }; uniform M material;";
    REQUIRE(evaluate(declarations,
                     {"texture(maps[0], vec2(0)).x", "texture(maps[1], vec2(0)).x",
                      "imageLoad(planes[0], ivec2(0)).x + imageLoad(planes[1], ivec2(0)).x",
                      "material.gain * texture(material.map, vec2(0)).x"},
                     {{"maps", images},
                      {"planes[1]", images[2]},
                      {"planes[0]", images[1]},
                      {"material.map", images[2]},
                      {"material.gain", 2}}) == Floats{1, 2, 5, 6});
}

TEST_CASE("a buffer texture reads and writes its buffer") {
    const Buffer<float> data(gpu(), ramp<float>(512));
    const Image texels = Image::over(data.slice(256, 8), Format::rgba32f);
    const Program twice(gpu(), "layout(rgba32f) uniform imageBuffer it; void main() { int i = getGlobalId().x; "
                               "imageStore(it, i, 2.0 * imageLoad(it, i)); }");
    twice.dispatch(1, texels);
    REQUIRE(data.slice(259, 2).read() == Floats{518, 260});
    REQUIRE(evaluate("uniform samplerBuffer it;", {"texelFetch(it, 0).y", "textureSize(it)"}, {{"it", texels}}) ==
            Floats{514, 2});
    REQUIRE_ERROR(twice.dispatch(1, Image::over(glisk::View<const float>(data), Format::rgba32f)), read_only);
    REQUIRE_ERROR(Image::over(data.slice(1, 4), Format::r32f), misaligned, "byte 4");
    REQUIRE_ERROR(Image::over(data.slice(0, 3), Format::rgba32f), size_mismatch, "12", "16");
}

TEST_CASE("an image is seen in another format, for atomics or to write sRGB") {
    const Image image(gpu(), {.size = {1, 1}, .format = Format::srgb8_alpha8});
    Program(gpu(), "layout(r32ui) uniform uimage2D it; void main() { imageAtomicAdd(it, ivec2(0), 1u); }")
        .dispatch(188, image.as(Format::r32ui));
    REQUIRE(image.read<glm::u8vec4>() == std::vector{glm::u8vec4(188, 0, 0, 0)});
    REQUIRE(evaluate("uniform sampler2D decoded, raw;",
                     {"round(10.0 * texture(decoded, vec2(0)).x)", "round(255.0 * texture(raw, vec2(0)).x)"},
                     {{"decoded", image}, {"raw", image.as(Format::rgba8)}}) == Floats{5, 188});
}
