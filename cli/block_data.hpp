#pragma once

#include "numbers.hpp"

#include <glisk/reflection.hpp>

namespace glisk::cli {

/// The scalars of a block or of one member, in memory order and without the padding, as a flat list of numbers.
class BlockPart {
public:
    /// `member` is empty for the whole block.
    BlockPart(const Parameter& block, std::string_view member, std::string name);

    [[nodiscard]] bool is_growable() const { return !element_.empty(); }
    /// Grows `block` to hold the numbers. Throws unless they fill the part.
    void write(const Numbers& numbers, std::vector<std::byte>& block) const;
    /// Of one type if the part has only one, else as doubles.
    [[nodiscard]] Numbers read(const std::vector<std::byte>& block) const;

private:
    struct Slot {
        std::size_t offset;
        Scalar scalar;
    };

    [[nodiscard]] Slot slot(std::size_t index) const;

    const Parameter& block_;
    std::string name_;
    std::vector<Slot> fixed_;
    std::vector<Slot> element_; ///< Of the first element of the array without a size.
    std::size_t row_ = 1;       ///< How many of the fixed numbers make a vector or a struct.
};

/// The name of the block's member that holds the variable.
std::string_view member_of(const Variable& variable);

} // namespace glisk::cli
