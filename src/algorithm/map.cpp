#include "support/text.hpp"

#include <glisk/algorithm/map.hpp>

#include <algorithm>

namespace glisk {
namespace detail {
namespace {

bool is_array_source(const Source& source) { return source.kind != Source::Kind::scalar; }

} // namespace

Context& Source::context() const {
    const Source* leaf = this;
    while (leaf->kind == Kind::call) {
        const auto array = std::find_if(leaf->arguments.begin(), leaf->arguments.end(), is_array_source);
        if (array == leaf->arguments.end()) fail(Errc::destroyed, "this map was moved from");
        leaf = &*array;
    }
    return leaf->owner ? **leaf->owner : leaf->range.context();
}

Source call_source(const TypeInfo& result, std::string text, std::vector<Source> arguments) {
    const auto first = std::find_if(arguments.begin(), arguments.end(), is_array_source);
    for (auto other = first + 1; other != arguments.end(); ++other) {
        if (!is_array_source(*other)) continue;
        const auto first_place = first - arguments.begin() + 1;
        const auto other_place = other - arguments.begin() + 1;
        if (other->context() != first->context())
            fail(Errc::wrong_context, "map: arguments ", first_place, " and ", other_place,
                 " belong to different contexts");
        if (other->size != first->size)
            fail(Errc::size_mismatch, "map: argument ", first_place, " holds ", first->size, " elements, but argument ",
                 other_place, " holds ", other->size, "; slice the longer one");
    }
    const std::size_t size = first->size;
    return {.kind = Source::Kind::call,
            .type = &result,
            .size = size,
            .text = std::move(text),
            .arguments = std::move(arguments)};
}

} // namespace detail

Map<std::uint32_t> indices(const Context& gpu, std::size_t count) {
    return Map<std::uint32_t>(
        {.kind = detail::Source::Kind::index, .type = &type_info<std::uint32_t>(), .size = count, .owner = gpu});
}

} // namespace glisk
