#pragma once

// These keep the order of the elements, and write how many they kept to the first element of `count`. `output` is at
// least as long as the input, and may be that input; what they do not fill stays as it was. None of them waits.

#include <glisk/algorithm/map.hpp>

namespace glisk {

namespace detail {

enum class Selection { copy_if, partition, unique };

/// `keep` is null for `unique`.
void select_source(Selection selection, const Source& input, const Source* keep, const Destination& output,
                   const View<std::uint32_t>& count, const AlgorithmOptions& options);

template <class In, class Out, class F, class... A>
void select_if(Selection selection, const In& input, const View<Out>& output, const View<std::uint32_t>& count,
               const AlgorithmOptions& options, const F& predicate, const A&... arguments) {
    const auto keep = glisk::map(predicate, input, arguments...);
    static_assert(std::is_same_v<typename decltype(keep)::value_type, bool>, "a predicate returns a Bool");
    select_source(selection, source_of(input), &keep.source(), target_for<typename In::value_type>(output), count,
                  options);
}

template <class F>
concept NotOptions = !std::is_same_v<F, AlgorithmOptions>;

} // namespace detail

/// Keeps the elements for which `predicate(element, arguments...)` holds. The arguments are those of map(): single
/// values, or arrays that run beside the input.
template <Input In, class Out, detail::NotOptions F, class... A>
void copy_if(const In& input, const View<Out>& output, const View<std::uint32_t>& count, const F& predicate,
             const A&... arguments) {
    detail::select_if(detail::Selection::copy_if, input, output, count, {}, predicate, arguments...);
}

template <Input In, class Out, class F, class... A>
void copy_if(const In& input, const View<Out>& output, const View<std::uint32_t>& count,
             const AlgorithmOptions& options, const F& predicate, const A&... arguments) {
    detail::select_if(detail::Selection::copy_if, input, output, count, options, predicate, arguments...);
}

/// As copy_if(), and the other elements follow, also in their order.
template <Input In, class Out, detail::NotOptions F, class... A>
void partition(const In& input, const View<Out>& output, const View<std::uint32_t>& count, const F& predicate,
               const A&... arguments) {
    detail::select_if(detail::Selection::partition, input, output, count, {}, predicate, arguments...);
}

template <Input In, class Out, class F, class... A>
void partition(const In& input, const View<Out>& output, const View<std::uint32_t>& count,
               const AlgorithmOptions& options, const F& predicate, const A&... arguments) {
    detail::select_if(detail::Selection::partition, input, output, count, options, predicate, arguments...);
}

/// Keeps the first of each run of equal elements. Structs are compared member by member.
template <Input In, class Out>
void unique(const In& input, const View<Out>& output, const View<std::uint32_t>& count,
            const AlgorithmOptions& options = {}) {
    detail::select_source(detail::Selection::unique, detail::source_of(input), nullptr,
                          detail::target_for<typename In::value_type>(output), count, options);
}

} // namespace glisk
