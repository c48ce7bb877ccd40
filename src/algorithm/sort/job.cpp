#include "algorithm/sort/job.hpp"

#include "algorithm/device.hpp"

#include <glisk/bindable.hpp>
#include <glisk/embedded.hpp>

namespace glisk::detail {
namespace {

glm::uvec2 low_and_high(std::uint64_t bits) { return {std::uint32_t(bits), std::uint32_t(bits >> 32)}; }

} // namespace

SortArrays SortArrays::slice(std::size_t first, std::size_t count) const {
    SortArrays part{key_bytes, keys.slice(first * key_bytes, count * key_bytes), std::nullopt};
    if (values) part.values = values->slice(first * sizeof(std::uint32_t), count * sizeof(std::uint32_t));
    return part;
}

SpareArrays::SpareArrays(const SortArrays& like)
    : keys_(Buffer<std::byte>::scratch(like.keys.context(), like.keys.size())),
      arrays_{like.key_bytes, keys_, std::nullopt} {
    if (like.values) arrays_.values = values_.emplace(Buffer<std::byte>::scratch(keys_.context(), like.values->size()));
}

SortKernel::SortKernel(const SortJob& job, std::string_view file, SortShape shape,
                       std::initializer_list<SortConstant> constants)
    : job_(job) {
    const std::initializer_list<SortConstant> common = {
        {"THREADS", shape.threads}, {"ITEMS", shape.items}, {"WIDE_KEYS", int(job.key_bytes == 8)}};
    const std::string path = std::string("algorithm/sort/").append(file);
    std::string key = path;
    for (const auto& list : {common, constants})
        for (const SortConstant& constant : list) key.append(" ").append(std::to_string(constant.value));

    program_ = job.gpu.cached_program(key, [&] {
        ProgramOptions options{.defines = {subgroup_define(job.gpu)}, .label = path};
        for (const auto& list : {common, constants})
            for (const SortConstant& constant : list)
                options.defines.push_back({std::string(constant.name), Number(constant.value)});
        return Program(job.gpu, embedded_glsl(path).value(), options);
    });
    constexpr std::size_t most_arguments = 24;
    arguments_.reserve(most_arguments);
}

SortKernel& SortKernel::with_array(std::string_view name, const SortBytes& slice, std::size_t unit) {
    const Bindable bound(slice, unit);
    return with(name, bound.view).with(std::string(name).append("_at"), bound.first);
}

SortKernel& SortKernel::with_count(const SortBytes& stand_in) {
    if (!job_.options.count) return with("counts", Bindable(stand_in, 4).view).with("count_at", -1);
    const Bindable count(job_.options.count.view());
    return with("counts", count.view).with("count_at", int(count.first));
}

SortKernel& SortKernel::with_order() {
    const std::uint64_t all = ~std::uint64_t{0};
    const std::uint64_t sign = std::uint64_t{1} << (8 * job_.key_bytes - 1);
    const std::uint64_t flipped = job_.kind == KeyKind::unsigned_integer ? 0 : sign;
    return with("flipped_bits", low_and_high(job_.options.descending ? ~flipped : flipped))
        .with("flipped_when_negative", low_and_high(job_.kind == KeyKind::floating ? sign - 1 : 0))
        .with("begin_bit", job_.bit_count > 0 ? job_.options.begin_bit : 0)
        .with("kept_bits", low_and_high(job_.bit_count > 0 ? all >> (64 - job_.bit_count) : 0));
}

SortKernel& SortKernel::with_source(const SortArrays& source, std::size_t start) {
    return with_count(source.keys)
        .with_order()
        .with_array("source_keys", source.keys, source.key_bytes)
        .with("piece_start", std::uint32_t(start))
        .with("piece_size", std::uint32_t(source.size()));
}

SortKernel& SortKernel::with_target(const SortArrays& target) {
    if (target.values) with_array("target_values", *target.values, sizeof(std::uint32_t));
    return with_array("target_keys", target.keys, target.key_bytes);
}

SortKernel& SortKernel::with_move(const SortArrays& source, const SortArrays& target, std::size_t start) {
    if (job_.has_values)
        with_array("source_values", source.values.value_or(source.keys), sizeof(std::uint32_t))
            .with("values_are_positions", !source.values);
    return with_source(source, start).with_target(target);
}

void SortKernel::dispatch(std::size_t threads) {
    program_->dispatch(threads, arguments_);
    arguments_.clear();
}

void SortKernel::dispatch_groups(std::size_t groups) {
    program_->dispatch_groups(groups, arguments_);
    arguments_.clear();
}

} // namespace glisk::detail
