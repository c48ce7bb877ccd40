#include "runtime/portable.hpp"

#include "support/scalars.hpp"
#include "support/text.hpp"

#include <glisk/layout.hpp>

#include <algorithm>
#include <deque>
#include <utility>

namespace glisk::detail {
namespace {

constexpr std::size_t portable_uniform_components = 512;
constexpr std::size_t portable_atomic_counters = 8;

void require_at_most(const std::string& name, std::size_t used, std::string_view what, std::size_t most) {
    if (used > most)
        fail(Errc::limit_exceeded, name, ": it has ", used, ' ', what, ", but OpenGL 4.3 guarantees only ", most,
             ", and portable mode allows no more");
}

// Describes declared types, so that layout_of() can size them.
class DeclaredTypes {
public:
    explicit DeclaredTypes(std::span<const source::Struct> structs) : structs_(structs) {}

    const TypeInfo& struct_of(std::span<const source::Member> declared) {
        std::vector<MemberInfo>& members = members_.emplace_back();
        for (const source::Member& member : declared) {
            const TypeInfo* type = &named(member.type);
            // A size that the scan cannot evaluate is left to the driver's own limit.
            for (const auto& length : member.dimensions)
                type = &types_.emplace_back(TypeInfo{"", 1, {}, type, length.value_or(1)});
            members.push_back({"", 0, type});
        }
        return types_.emplace_back(TypeInfo{"", 0, {}, nullptr, 0, members});
    }

private:
    const TypeInfo& named(std::string_view name) {
        const auto found =
            std::find_if(structs_.begin(), structs_.end(), [&](const source::Struct& s) { return s.name == name; });
        if (found != structs_.end()) {
            // A struct holds only those before it, which also ends a cycle in a faulty shader.
            const auto all = std::exchange(structs_, {structs_.begin(), found});
            const TypeInfo& type = struct_of(found->members);
            structs_ = all;
            return type;
        }
        const std::size_t digit = name.find_first_of("234");
        const int first = digit != std::string_view::npos ? name[digit] - '0' : 1;
        const bool is_matrix = name.contains("mat");
        return types_.emplace_back(
            TypeInfo{"",
                     1,
                     {name.starts_with('d') ? Scalar::float64 : Scalar::float32,
                      is_matrix ? std::clamp(name.back() - '0', 2, 4) : first, is_matrix ? first : 1}});
    }

    std::span<const source::Struct> structs_;
    std::deque<TypeInfo> types_;
    std::deque<std::vector<MemberInfo>> members_;
};

} // namespace

void require_portable(const source::Shader& shader, const std::string& name, const Limits& limits) {
    DeclaredTypes types(shader.structs);
    require_at_most(name, layout_of(types.struct_of(shader.shared)).size, "bytes of shared memory",
                    limits.shared_bytes);
}

void require_portable(const Interface& interface, const Limits& limits) {
    const std::string& name = interface.name;
    const auto require_count = [&](ParameterKind kind, int most) {
        const auto used = std::count_if(interface.resources.begin(), interface.resources.end(),
                                        [&](const ResourceSlot& slot) { return slot.kind == kind; });
        require_at_most(name, std::size_t(used), concat(kind, 's'), std::size_t(most));
    };
    require_count(ParameterKind::storage_block, limits.storage_blocks);
    require_count(ParameterKind::uniform_block, limits.uniform_blocks);
    require_count(ParameterKind::image, limits.images);
    require_count(ParameterKind::sampler, limits.samplers);

    const Extent size = interface.reflection.local_size;
    require_at_most(name, size.count(), "threads in a group", std::size_t(limits.group_invocations));
    require_at_most(name, std::size_t(size.z), "as its local_size_z", std::size_t(limits.group_size.z));

    std::size_t components = 0;
    std::size_t counters = 0;
    for (const Parameter& parameter : interface.reflection.parameters) {
        if (!parameter.is_active) continue;
        if (parameter.kind <= ParameterKind::uniform_block)
            require_at_most(name, parameter.fixed_bytes, concat("bytes in '", parameter.name, '\''),
                            parameter.kind == ParameterKind::uniform_block ? limits.uniform_block_bytes
                                                                           : limits.storage_block_bytes);
        if (parameter.kind == ParameterKind::atomic_counter) counters += parameter.fixed_bytes / sizeof(GLuint);
    }
    for (const ValueSlot& slot : interface.values) components += slot.is_in_block ? 0 : slot.bytes() / sizeof(GLfloat);
    require_at_most(name, components, "uniform components", portable_uniform_components);
    require_at_most(name, counters, "atomic counters", portable_atomic_counters);
}

} // namespace glisk::detail
