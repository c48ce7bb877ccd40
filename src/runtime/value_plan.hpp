#pragma once

#include "runtime/names.hpp"

#include <glisk/argument.hpp>

namespace glisk::detail {

/// How the bytes of one C++ value reach the uniforms that it sets. Planned once for each type.
class ValuePlan {
public:
    /// Throws if the value's type does not suit the target.
    ValuePlan(const Interface& interface, const Target& target, const ValueArgument& value);

    [[nodiscard]] bool is_for(const ValueArgument& value) const {
        return value.type == type_ && value.is_array == is_array_ && value.bytes.size() == bytes_;
    }
    /// The value slots that it sets.
    [[nodiscard]] std::span<const std::size_t> slots() const { return slots_; }
    /// Throws if a number does not fit its uniform.
    void apply(const Interface& interface, const std::byte* from, std::byte* values) const;

private:
    struct Copy {
        std::size_t from;
        std::size_t to;
        std::size_t bytes;
    };

    struct Conversion {
        std::size_t slot;
        std::size_t from;
        Shape shape; ///< Of one C++ element.
        std::size_t stride;
    };

    /// An axis of an Extent that its uniform lacks.
    struct DroppedAxis {
        std::size_t slot;
        std::size_t from;
    };

    void plan_block(const Interface& interface, std::size_t parameter, const TypeInfo& type);
    void plan(const Interface& interface, std::size_t parameter, const std::string& path, const TypeInfo& type,
              std::size_t from);
    void plan_variable(const Interface& interface, std::size_t slot, const TypeInfo& type, std::size_t from);

    const TypeInfo* type_;
    bool is_array_;
    std::size_t bytes_;
    std::vector<std::size_t> slots_;
    std::vector<Copy> copies_;
    std::vector<Conversion> conversions_;
    std::vector<DroppedAxis> dropped_axes_;
};

} // namespace glisk::detail
