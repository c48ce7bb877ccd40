#include "common.hpp"

#include <deque>
#include <map>
#include <random>

namespace shapes {

struct Particle {
    glm::vec3 position;
    float mass;
    glm::vec4 velocity;
};
GLISK_STRUCT(Particle, position, mass, velocity);

struct Ray {
    glm::vec3 origin;
    glm::vec3 direction;
};
GLISK_STRUCT(Ray, origin, direction);

struct Short {
    glm::vec4 colour;
    float weight;
};
GLISK_STRUCT(Short, colour, weight);

struct Flagged {
    float value;
    bool flag;
};
GLISK_STRUCT(Flagged, value, flag);

struct Rotated {
    glm::mat3 rotation;
};
GLISK_STRUCT(Rotated, rotation);

struct Swarm {
    glm::mat3x4 basis;
    Particle members[2];
    std::array<std::uint32_t, 4> tags;
};
GLISK_STRUCT(Swarm, basis, members, tags);

// Each has the right size, so only the places of its members give it away.
struct TailPadded {
    glm::vec3 origin;
    glm::vec3 direction;
    float pad[2];
};
GLISK_STRUCT(TailPadded, origin, direction, pad);

struct Arrays {
    float origin[3];
    float direction[3];
    float pad[2];
};
GLISK_STRUCT(Arrays, origin, direction, pad);

struct Hidden {
    glm::vec4 value;
};

struct Outer {
    float weight;
    Hidden inner;
    float pad[3];
};
GLISK_STRUCT(Outer, weight, inner, pad);

struct Rays {
    Ray rays[2];
    float pad[4];
};
GLISK_STRUCT(Rays, rays, pad);

struct Aligned {
    alignas(16) glm::vec3 origin;
    alignas(16) glm::vec3 direction;
};
GLISK_STRUCT(Aligned, origin, direction);

static_assert(glisk::is_std430<Particle> && glisk::is_std140<Particle> && glisk::is_std430<Swarm> &&
              !glisk::is_std140<Swarm>);
static_assert(!glisk::is_std430<Ray> && !glisk::is_std430<Short> && !glisk::is_std430<Flagged> &&
              !glisk::is_std430<Rotated>);
static_assert(!glisk::is_std430<glm::vec3> && glisk::std430<glm::vec3>.stride == 16 &&
              glisk::std140<float>.stride == 16);

} // namespace shapes

namespace {

// Binds a buffer of T to `element items[]`, of which the shader reads only `read`.
template <class T>
Floats bind_items(const std::string& declarations, const std::string& element, const std::string& read,
                  const std::string& layout = "std430") {
    const Buffer<float> floats(gpu(), ramp<float>(sizeof(T) * 4));
    return evaluate(declarations + "layout(" + layout + ") buffer Items { " + element + " items[]; };",
                    {"items[1]" + read}, {{"items", floats.as<T>()}});
}

// Run-time descriptions of random nested structs. Only their GLSL layout matters, so C++ offsets and sizes are made up.
class RandomTypes {
public:
    RandomTypes(unsigned seed, glisk::Scalar wide) : random_(seed), wide_(wide) {}

    const glisk::TypeInfo& make_struct(int depth) {
        std::vector<glisk::MemberInfo>& members = members_.emplace_back();
        for (int i = pick(4); i >= 0; --i)
            members.push_back({names_.emplace_back("m" + std::to_string(i)), 0, &make(depth)});
        return types_.emplace_back(
            glisk::TypeInfo{names_.emplace_back("S" + std::to_string(types_.size())), 1, {}, nullptr, 0, members});
    }

private:
    int pick(int count) { return int(random_() % unsigned(count)); }

    const glisk::TypeInfo& make(int depth) {
        using enum glisk::Scalar;
        const glisk::Scalar scalars[] = {float32, wide_, int32, uint32, boolean};
        const bool is_matrix = pick(4) == 0;
        const glisk::Shape shape = is_matrix ? glisk::Shape{scalars[pick(2)], 2 + pick(3), 2 + pick(3)}
                                             : glisk::Shape{scalars[pick(5)], 1 + pick(4)};
        const glisk::TypeInfo& base =
            depth > 0 && pick(3) == 0 ? make_struct(depth - 1) : types_.emplace_back(glisk::TypeInfo{"", 1, shape});
        return pick(3) == 0 ? types_.emplace_back(glisk::TypeInfo{"", 1, {}, &base, std::size_t(1 + pick(3))}) : base;
    }

    std::mt19937 random_;
    glisk::Scalar wide_;
    std::deque<glisk::TypeInfo> types_;
    std::deque<std::vector<glisk::MemberInfo>> members_;
    std::deque<std::string> names_;
};

void list_offsets(const glisk::TypeInfo& type, glisk::Layout layout, const std::string& path, std::size_t offset,
                  std::map<std::string, std::size_t>& offsets) {
    if (type.has_shape() || (type.element != nullptr && type.element->has_shape())) {
        offsets[path] = offset;
        return;
    }
    for (std::size_t i = 0; i < type.count; ++i)
        list_offsets(*type.element, layout, path + '[' + std::to_string(i) + ']',
                     offset + i * glisk::layout_of(*type.element, layout).stride, offsets);
    for (std::size_t i = 0; i < type.members.size(); ++i)
        list_offsets(*type.members[i].type, layout, path + '.' + std::string(type.members[i].name),
                     offset + glisk::member_offset(type, i, layout), offsets);
}

} // namespace

TEST_CASE("our std430 and std140 layouts agree with the driver's on random nested structs") {
    const unsigned seed = GENERATE(range(0U, 40U));
    const glisk::Layout layout = seed % 2 == 0 ? glisk::Layout::std430 : glisk::Layout::std140;
    // In std140, NVIDIA 580 aligns an array of dvec4 to 16 bytes, not 32. Binding goes by what the driver reports.
    const bool has_own_rules = layout == glisk::Layout::std140 && gpu().info().vendor.starts_with("NVIDIA");
    RandomTypes types(seed, has_own_rules ? glisk::Scalar::float32 : glisk::Scalar::float64);
    const glisk::TypeInfo& type = types.make_struct(2);
    const std::string declaration = glisk::glsl_declaration(type);
    CAPTURE(seed, declaration);
    const Program program = evaluator(declaration + (seed % 2 == 0 ? "layout(std430)" : "layout(std140)") +
                                          " buffer Items { " + glisk::glsl_name(type) + " items[]; };",
                                      {"items.length()"});

    std::map<std::string, std::size_t> ours;
    list_offsets(type, layout, "items[0]", 0, ours);
    std::map<std::string, std::size_t> drivers;
    for (const glisk::Variable& variable : program.parameter("items").variables)
        drivers[variable.name] = variable.offset;
    REQUIRE(ours == drivers);
    REQUIRE(program.parameter("items").array_stride == glisk::layout_of(type, layout).stride);
}

TEST_CASE("layouts that agree are accepted") {
    using namespace shapes;
    const std::string particle = glisk::glsl_declaration<Particle>();
    REQUIRE(particle == "struct Particle {\n    vec3 position;\n    float mass;\n    vec4 velocity;\n};\n");
    REQUIRE(bind_items<Particle>(particle, "Particle", ".mass") == Floats{11});
    REQUIRE(bind_items<Swarm>(glisk::glsl_declaration<Swarm>(), "Swarm", ".members[1].velocity.x") == Floats{56});
    REQUIRE(bind_items<Particle>("struct P { vec4 position_mass; vec4 v; };", "P", ".v.x") == Floats{12});
    REQUIRE(bind_items<Particle>("", "float", "") == Floats{1});
    REQUIRE(bind_items<float>(particle, "Particle", ".mass") == Floats{11});
    REQUIRE(bind_items<float>("", "vec4", ".y") == Floats{5});
    REQUIRE(bind_items<glm::vec4>("", "vec3", ".y") == Floats{5});
    REQUIRE(bind_items<glm::vec3>("", "float", "") == Floats{1});
    REQUIRE(bind_items<glm::mat4>("", "mat4", "[1].x") == Floats{20});
    REQUIRE(bind_items<glm::mat3x4>("", "mat3", "[1].x") == Floats{16});
    REQUIRE(bind_items<std::array<float, 3>>("", "float[3]", "[1]") == Floats{4});
    REQUIRE(bind_items<std::byte>("", "float", "") == Floats{1});
    REQUIRE(bind_items<glm::u8vec4>("", "uint", " >> 24") == Floats{0x3F});
    struct Undescribed {
        float values[8];
    };
    REQUIRE(bind_items<Undescribed>(particle, "Particle", ".mass") == Floats{11});
}

TEST_CASE("a block that holds one struct needs its members, not its padding") {
    const Buffer<shapes::Short> exact(gpu(), {shapes::Short{glm::vec4(1), 2}});
    REQUIRE(evaluate("buffer One { vec4 colour; float weight; };", {"weight"}, {{"One", exact}}) == Floats{2});
    REQUIRE(evaluate("struct S { vec4 colour; float weight; }; buffer One { S s; };", {"s.weight"}, {{"s", exact}}) ==
            Floats{2});
    REQUIRE(evaluate("buffer One { vec4 colour; };", {"colour.x"}, {{"colour", exact}}) == Floats{1});
    REQUIRE_ERROR(evaluate("buffer One { float weight; vec4 colour; };", {"weight"}, {{"One", exact}}), layout_mismatch,
                  "'Short.weight' is at byte 16 in C++ but 0");
    REQUIRE_ERROR(evaluate("buffer One { float data[6]; };", {"data[0]"}, {{"data", exact.as<float>()}}), size_mismatch,
                  "24", "20");
}

TEST_CASE("each classic layout mistake gets both numbers and the fix") {
    using namespace shapes;
    const auto own = []<class T>(T, const std::string& read) {
        return bind_items<T>(glisk::glsl_declaration<T>(), glisk::glsl_name<T>(), read);
    };
    REQUIRE_ERROR(bind_items<glm::vec3>("", "vec3", ".x"), layout_mismatch, "12 bytes apart", "16 apart", "glm::vec4");
    REQUIRE_ERROR(bind_items<float>("", "vec3", ".x"), layout_mismatch, "4 bytes apart", "16 apart");
    REQUIRE_ERROR(bind_items<glm::vec3>("", "vec4", ".x"), layout_mismatch, "12", "16");
    REQUIRE_ERROR(bind_items<float>("", "float", "", "std140"), layout_mismatch, "4 bytes apart", "16 apart", "std430");
    REQUIRE_ERROR(bind_items<glm::mat3>("", "mat3", "[0].x"), layout_mismatch, "36", "48", "glm::mat3x4");
    REQUIRE_ERROR(own(Ray{}, ".origin.x"), layout_mismatch,
                  "'Ray.direction' is at byte 12 in C++ but 16 in GLSL; add alignas(16)");
    REQUIRE_ERROR(own(Short{}, ".weight"), layout_mismatch, "20 bytes apart", "32 apart", "add 12 bytes of padding");
    REQUIRE_ERROR(own(Flagged{}, ".value"), layout_mismatch, "'Flagged.flag'", "1 byte", "4 in GLSL", "std::uint32_t");
    REQUIRE_ERROR(own(Rotated{}, ".rotation[0].x"), layout_mismatch, "'Rotated.rotation'", "12", "16", "glm::mat3x4");
    REQUIRE_ERROR(bind_items<Particle>("struct P { vec3 position; int mass; vec4 velocity; };", "P", ".mass"),
                  wrong_type, "'Particle.mass' is float in C++ but int");
    REQUIRE_ERROR(bind_items<Particle>("struct P { vec3 p; uint id; vec4 v; };", "P", ".id"), layout_mismatch,
                  "byte 12", "float");
    REQUIRE_ERROR(bind_items<std::uint8_t>("", "uint", ""), wrong_type, "as<T>()");
    struct Undescribed {
        float values[6];
    };
    REQUIRE_ERROR(bind_items<Undescribed>(glisk::glsl_declaration<Ray>(), "Ray", ".origin.x"), layout_mismatch, "24",
                  "32", "GLISK_STRUCT");
    REQUIRE_ERROR(glisk::glsl_declaration<Undescribed>(), wrong_type, "GLISK_STRUCT");
}

TEST_CASE("a misplaced member is found however it is spelled") {
    using namespace shapes;
    const std::string ray = glisk::glsl_declaration<Ray>();
    REQUIRE_ERROR(bind_items<TailPadded>("struct R { vec3 o; vec3 d; };", "R", ".d.x"), layout_mismatch,
                  "'items[0].d' has a vector at byte 16", "at 12", "alignas(16)");
    REQUIRE_ERROR(bind_items<Arrays>(ray, "Ray", ".direction.x"), layout_mismatch,
                  "'Arrays.direction' is at byte 12 in C++ but 16");
    REQUIRE_ERROR(bind_items<Outer>("struct I { vec4 v; }; struct O { float weight; I inner; };", "O", ".inner.v.x"),
                  layout_mismatch, "'Outer.inner' is at byte 4 in C++ but 16");
    REQUIRE_ERROR(evaluate("struct R { vec3 o; float a, b, c; }; buffer B { R rays[2]; };", {"rays[1].a"},
                           {{"B", Buffer<Rays>(gpu(), 1)}}),
                  layout_mismatch, "'rays' are 24 bytes apart in C++ but 32");
    REQUIRE_ERROR(evaluate("buffer B { mat3 a; mat3 b; };", {"b[0].x"}, {{"B", Buffer<glm::mat3>(gpu(), 4)}}),
                  layout_mismatch, "byte 16", "4 rows");
    REQUIRE_ERROR(bind_items<float>(ray, "Ray", ".direction.x"), layout_mismatch, "24 bytes of values", "32");
    REQUIRE(bind_items<TailPadded>("struct R { vec4 a; vec4 b; };", "R", ".b.x") == Floats{12});
    REQUIRE(bind_items<TailPadded>("struct R { float origin[3], direction[3], u, v; };", "R", ".u") == Floats{14});
}

TEST_CASE("padding may be alignas in C++ and a member in GLSL, unless the shader uses it") {
    const std::string padded = "struct R { vec3 origin; float pad0; vec3 direction; uint pad1[1]; };";
    REQUIRE(bind_items<shapes::Aligned>(padded, "R", ".direction.x") == Floats{12});
    REQUIRE_ERROR(bind_items<shapes::Aligned>(padded, "R", ".pad0"), layout_mismatch, "byte 12", "padding");
}

TEST_CASE("a header covers all that the shader uses before the array, and no more") {
    const std::string block = "buffer List { uint count; uint capacity; vec4 items[]; };";
    const glisk::HeaderBuffer<std::uint32_t, glm::vec4> list(gpu(), 7U, {glm::vec4(1)});
    REQUIRE(evaluate(block, {"count"}, {{"List", list}}) == Floats{7});
    REQUIRE_ERROR(evaluate(block, {"capacity"}, {{"List", list}}), layout_mismatch, "'capacity' ends at byte 8", "4");
    REQUIRE_ERROR(evaluate("buffer List { vec4 items[]; };", {"items[0].x"}, {{"List", list}}), wrong_type,
                  "no header");
    REQUIRE_ERROR(evaluate("buffer List { vec3 centre; float items[]; };", {"items[0]"},
                           {{"List", glisk::HeaderBuffer<glm::vec4, float>(gpu(), 2, {.array_offset = 12})}}),
                  layout_mismatch, "16 bytes", "byte 12");
}
