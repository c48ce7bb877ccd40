#include "block_data.hpp"

#include "support/scalars.hpp"
#include "support/text.hpp"

#include <algorithm>

namespace glisk::cli {

std::string_view member_of(const Variable& variable) {
    return std::string_view(variable.name).substr(0, variable.name.find_first_of(".["));
}

BlockPart::BlockPart(const Parameter& block, std::string_view member, std::string name)
    : block_(block), name_(std::move(name)) {
    std::size_t variables = 0;
    for (const Variable& variable : block.variables) {
        if (!member.empty() && member_of(variable) != member) continue;
        const auto [scalar, rows, columns] = variable.shape;
        if (scalar == Scalar::byte)
            detail::fail(Errc::unsupported, '\'', variable.name, "' has a type that is not one of GLSL 4.30");
        const auto length = std::size_t(variable.is_row_major ? columns : rows);
        const auto components = std::size_t(variable.shape.components());
        row_ = ++variables == 1 && variable.count * variable.outer_count > 1 ? components : 1;
        std::vector<Slot>& slots = variable.count == 0 || variable.outer_count == 0 ? element_ : fixed_;
        for (std::size_t outer = 0; outer < std::max<std::size_t>(variable.outer_count, 1); ++outer)
            for (std::size_t i = 0; i < std::max<std::size_t>(variable.count, 1) * components; ++i)
                slots.push_back(
                    {variable.offset + outer * variable.outer_stride + i / components * variable.array_stride +
                         i % components / length * variable.matrix_stride + i % length * detail::glsl_size_of(scalar),
                     scalar == Scalar::boolean ? Scalar::uint32 : scalar});
    }
    for (std::vector<Slot>* slots : {&fixed_, &element_})
        std::sort(slots->begin(), slots->end(), [](Slot a, Slot b) { return a.offset < b.offset; });
}

BlockPart::Slot BlockPart::slot(std::size_t index) const {
    if (index < fixed_.size()) return fixed_[index];
    index -= fixed_.size();
    Slot found = element_[index % element_.size()];
    found.offset += index / element_.size() * block_.array_stride;
    return found;
}

void BlockPart::write(const Numbers& numbers, std::vector<std::byte>& block) const {
    const std::size_t count = numbers.size();
    if (count < fixed_.size() ||
        (is_growable() ? (count - fixed_.size()) % element_.size() != 0 : count != fixed_.size()))
        detail::fail(Errc::size_mismatch, '\'', name_, "' takes ",
                     !fixed_.empty() ? detail::concat(fixed_.size(), is_growable() ? " numbers and then " : " numbers")
                                     : "",
                     is_growable() ? detail::concat(element_.size(), " numbers for each element") : "", ", but ", count,
                     " were given");
    if (is_growable()) block.resize(block_.bytes_for((count - fixed_.size()) / element_.size()));
    for (std::size_t i = 0; i < count; ++i) store_number(numbers, i, slot(i).scalar, &block[slot(i).offset], name_);
}

Numbers BlockPart::read(const std::vector<std::byte>& block) const {
    const std::size_t elements = is_growable() ? (block.size() - block_.fixed_bytes) / block_.array_stride : 0;
    const std::size_t count = fixed_.size() + elements * element_.size();
    const std::size_t row = !is_growable() ? row_ : fixed_.empty() ? element_.size() : 1;
    Numbers numbers{slot(0).scalar, row > 1 ? std::vector{count / row, row} : std::vector{count}};
    for (std::size_t i = 0; i < fixed_.size() + element_.size(); ++i)
        if (slot(i).scalar != numbers.scalar) numbers.scalar = Scalar::float64;

    const std::size_t size = size_of(numbers.scalar);
    numbers.bytes.resize(count * size);
    for (std::size_t i = 0; i < count; ++i)
        detail::visit_scalar(slot(i).scalar, &block[slot(i).offset], [&](auto value) {
            if (!detail::store_scalar(value, numbers.scalar, &numbers.bytes[i * size]))
                detail::fail(Errc::out_of_range, '\'', name_, "' mixes types, and ", +value,
                             " does not fit a double; name one member");
        });
    return numbers;
}

} // namespace glisk::cli
