#include "runtime/binder.hpp"

#include "runtime/image_storage.hpp"
#include "support/scalars.hpp"
#include "support/text.hpp"

#include <algorithm>
#include <ranges>

namespace glisk {

Argument::Argument(const TypeInfo& type, bool is_array, std::span<const std::byte> bytes)
    : content_(std::in_place_type<detail::ValueArgument>, type, is_array, bytes) {
    if (is_array ? bytes.size() % type.size != 0 : bytes.size() != type.size)
        detail::fail(Errc::size_mismatch, "a ", type.name, " takes ", type.size, " bytes, but ", bytes.size(),
                     " were given");
}

namespace detail {
namespace {

constexpr std::size_t plans_per_route = 16;

bool takes_buffer(ParameterKind kind) {
    return kind <= ParameterKind::uniform_block || kind == ParameterKind::atomic_counter;
}

Scalar sampled_scalar(const FormatInfo& info) {
    return info.type == ChannelType::sint   ? Scalar::int32
           : info.type == ChannelType::uint ? Scalar::uint32
                                            : Scalar::float32;
}

} // namespace

Binder::Binder(const ContextCore& core, const Interface& interface)
    : core_(core), interface_(interface), accepted_(interface.declarations.size()) {
    for (std::size_t i = 0; i < interface.declarations.size(); ++i)
        by_position_.push_back(make_route(argument_name(interface, i), whole_parameter(interface, i)));
}

Binder::Route Binder::make_route(std::string name, Target target) const {
    const source::Declaration& declaration = interface_.declarations[target.parameter];
    const std::string prefix = takes_buffer(declaration.kind) ? declaration.name + target.block_index : target.path;
    if (declaration.kind == ParameterKind::atomic_counter && target.path != declaration.name)
        fail(Errc::unsupported, interface_.name, ": '", name,
             "' is one counter of an array; pass a buffer for all of '", declaration.name, '\'');
    Route route{std::move(name), std::move(target), {}};
    for (std::size_t i = 0; i < interface_.resources.size(); ++i) {
        const ResourceSlot& slot = interface_.resources[i];
        if (slot.parameter != route.target.parameter || !is_within(slot.name, prefix)) continue;
        route.resources.push_back(i);
        route.is_array = slot.name != prefix;
    }
    return route;
}

Binder::Route& Binder::route_for(std::string_view name, std::size_t place) {
    if (place < by_name_.size() && by_name_[place].name == name) return by_name_[place];
    for (Route& route : by_name_)
        if (route.name == name) return route;
    return by_name_.emplace_back(make_route(std::string(name), find_target(interface_, name)));
}

void Binder::begin(Assignment& assignment) const {
    assignment.resources.assign(interface_.resources.size(), nullptr);
    assignment.values = interface_.defaults;
    assignment.has_value.assign(interface_.values.size(), 0);
}

void Binder::assign(Assignment& assignment, std::string_view name, std::size_t place, const Argument& argument,
                    Repeats repeats) {
    assign(assignment, route_for(name, place), argument, repeats);
}

void Binder::assign(Assignment& assignment, std::span<const Argument> by_position) {
    if (by_position.size() > by_position_.size()) {
        const auto names =
            by_position_ | std::views::transform(&Route::name) | std::ranges::to<std::vector<std::string>>();
        fail(Errc::unknown_argument, interface_.name, ": it takes ", names.size(), " arguments",
             names.empty() ? "" : concat(" (", quoted_list(names), ')'), ", but ", by_position.size(),
             " were given; a block is one argument, so pass its members as a struct or by name");
    }
    for (std::size_t i = 0; i < by_position.size(); ++i)
        assign(assignment, by_position_[i], by_position[i], Repeats::refuse);
}

void Binder::assign(Assignment& assignment, Route& route, const Argument& argument, Repeats repeats) {
    const std::size_t index = route.target.parameter;
    const Parameter& parameter = interface_.reflection.parameters[index];
    if (const auto* value = std::get_if<ValueArgument>(&argument.content()))
        return assign_value(assignment, route, *value, repeats);

    const auto* list = std::get_if<std::vector<Argument>>(&argument.content());
    if (parameter.kind == ParameterKind::uniform && route.resources.empty()) {
        // It may be a sampler in a struct, which the driver removed.
        const bool may_be_sampler =
            std::holds_alternative<ImageArgument>(argument.content()) && route.target.path != parameter.name;
        if (!may_be_sampler) refuse_kind(index, argument.content());
    }
    if (list == nullptr && parameter.kind != ParameterKind::uniform &&
        takes_buffer(parameter.kind) != std::holds_alternative<BufferArgument>(argument.content()))
        refuse_kind(index, argument.content());
    if (takes_buffer(parameter.kind) && root_of(route.target.path) != route.target.path)
        fail(Errc::unsupported, interface_.name, ": '", route.name, "' is a part of '", root_of(route.target.path),
             "', but a buffer starts where its block does; pass it as '", argument_name(interface_, index), '\'');
    const std::size_t given = list != nullptr ? list->size() : 1;
    const bool is_whole = route.is_array && route.target.block_index.empty() &&
                          (takes_buffer(parameter.kind) || route.target.path == parameter.name);
    if (!route.resources.empty() && (is_whole ? given != parameter.count : given != route.resources.size()))
        fail(Errc::size_mismatch, interface_.name, ": '", route.name, "' takes ",
             is_whole ? parameter.count : route.resources.size(), " resources, but ", given,
             " were given; pass a vector of them, or each by a name such as '", route.name, "[0]'");

    for (std::size_t i = 0; i < route.resources.size(); ++i) {
        const std::size_t slot = route.resources[i];
        const Argument& one = list != nullptr ? (*list)[is_whole ? interface_.resources[slot].element : i] : argument;
        check_resource(slot, one);
        if (repeats == Repeats::refuse && assignment.resources[slot] != nullptr) refuse_repeat(route);
        assignment.resources[slot] = &one;
        if (!interface_.resources[slot].value_offset) continue;
        for (std::size_t value = 0; value < interface_.values.size(); ++value) {
            if (interface_.values[value].parameter != index) continue;
            if (std::exchange(assignment.has_value[value], 0) != 0 && repeats == Repeats::refuse) refuse_repeat(route);
        }
    }
}

void Binder::assign_value(Assignment& assignment, Route& route, const ValueArgument& value, Repeats repeats) {
    auto plan = std::find_if(route.plans.begin(), route.plans.end(),
                             [&](const ValuePlan& known) { return known.is_for(value); });
    const source::Declaration& declaration = interface_.declarations[route.target.parameter];
    if (plan == route.plans.end()) {
        const bool is_value_block = declaration.dimensions.empty() &&
                                    (declaration.kind == ParameterKind::uniform_block || declaration.is_push_constant);
        if (declaration.kind != ParameterKind::uniform && !is_value_block) refuse_kind(route.target.parameter, value);
        if (route.plans.size() == plans_per_route) route.plans.clear();
        plan = route.plans.emplace(route.plans.end(), interface_, route.target, value);
    }
    plan->apply(interface_, value.bytes.data(), assignment.values.data());
    for (const std::size_t slot : plan->slots())
        if (std::exchange(assignment.has_value[slot], 1) != 0 && repeats == Repeats::refuse) refuse_repeat(route);
    if (declaration.kind == ParameterKind::uniform) return;
    for (const std::size_t slot : route.resources)
        if (std::exchange(assignment.resources[slot], nullptr) != nullptr && repeats == Repeats::refuse)
            refuse_repeat(route);
}

void Binder::end(const Assignment& assignment) const {
    std::vector<std::pair<std::size_t, std::string>> missing; // With its parameter, as drivers list in any order.
    // Says whether any of the values that `is_wanted` picks was given.
    const auto list_missing_values = [&](auto is_wanted) {
        bool has_some = false;
        for (std::size_t i = 0; i < interface_.values.size(); ++i) {
            const ValueSlot& slot = interface_.values[i];
            if (!is_wanted(slot)) continue;
            has_some = has_some || assignment.has_value[i] != 0;
            if (assignment.has_value[i] == 0 && !slot.has_default)
                missing.emplace_back(slot.parameter, slot.variable.name);
        }
        return has_some;
    };
    for (std::size_t i = 0; i < interface_.resources.size(); ++i) {
        if (assignment.resources[i] != nullptr) continue;
        const ResourceSlot& slot = interface_.resources[i];
        const std::size_t before = missing.size();
        if (slot.value_offset &&
            list_missing_values([&](const ValueSlot& value) { return value.parameter == slot.parameter; }))
            continue;
        missing.resize(before);
        missing.emplace_back(slot.parameter, slot_name(slot));
    }
    list_missing_values([](const ValueSlot& value) { return !value.is_in_block; });
    if (missing.empty()) return;
    constexpr std::size_t most_listed = 12;
    std::ranges::sort(missing);
    std::vector<std::string> names;
    for (std::size_t i = 0; i < std::min(missing.size(), most_listed); ++i) names.push_back(missing[i].second);
    fail(Errc::missing_argument, interface_.name, ": no argument was given for ", quoted_list(names),
         missing.size() > most_listed ? ", among others" : "");
}

void Binder::check_resource(std::size_t slot, const Argument& argument) {
    const ResourceSlot& resource = interface_.resources[slot];
    const auto* buffer = std::get_if<BufferArgument>(&argument.content());
    const auto* image = std::get_if<ImageArgument>(&argument.content());
    if (takes_buffer(resource.kind) ? buffer == nullptr : image == nullptr)
        refuse_kind(resource.parameter, argument.content());
    const ContextCore& owner = buffer != nullptr ? core_of(buffer->range) : core_of(image->range);
    if (&owner != &core_)
        require_same_context(core_, owner, concat(interface_.name, ": the argument '", slot_name(resource), '\''));
    buffer != nullptr ? check_buffer(resource, *buffer) : check_image(resource, *image);
}

void Binder::check_buffer(const ResourceSlot& slot, const BufferArgument& buffer) {
    const Parameter& parameter = interface_.reflection.parameters[slot.parameter];
    const auto refuse = [&](Errc code, const auto&... reason) {
        fail(code, interface_.name, ": '", slot_name(slot), "' ", reason...);
    };
    std::vector<HostLayout>& accepted = accepted_[slot.parameter];
    const HostLayout layout{buffer.type, buffer.header, buffer.array_offset};
    if (!std::ranges::contains(accepted, layout)) {
        check_layout(interface_, parameter, layout);
        accepted.push_back(layout);
    }

    const Limits& limits = core_.info.limits;
    const BufferRange& range = buffer.range;
    const std::size_t alignment = slot.kind == ParameterKind::storage_block   ? limits.storage_alignment
                                  : slot.kind == ParameterKind::uniform_block ? limits.uniform_alignment
                                                                              : sizeof(GLuint);
    if (parameter.is_written && !buffer.is_writable)
        refuse(Errc::read_only,
               "is written by the shader, but was given a read-only view; pass the Buffer or a View<T>");
    if (range.bytes < parameter.fixed_bytes)
        refuse(Errc::size_mismatch, "needs at least ", parameter.fixed_bytes, " bytes, but ", name_of(range), " has ",
               range.bytes, "; allocate the whole block, as make_buffer() does");
    if (range.bytes != 0 && range.offset % alignment != 0)
        refuse(Errc::misaligned, "was given a slice that starts at byte ", range.offset,
               ", but this driver binds only at multiples of ", alignment,
               "; start the slice there, or pass the first index as a uniform");
    if (parameter.array_stride != 0 && range.bytes > limits.storage_block_bytes)
        refuse(Errc::limit_exceeded, "was given ", range.bytes,
               " bytes, but this driver's limit for a storage block is ", limits.storage_block_bytes,
               "; dispatch over slices");
}

void Binder::check_image(const ResourceSlot& slot, const ImageArgument& image) const {
    const Parameter& parameter = interface_.reflection.parameters[slot.parameter];
    const ImageRange& range = image.range;
    const FormatInfo& info = format_info(range.format);
    const auto refuse = [&](Errc code, const auto&... reason) {
        fail(code, interface_.name, ": '", slot.name, "' ", reason...);
    };
    if (range.kind != slot.texture.kind)
        refuse(Errc::format_mismatch, "is ", slot.texture.kind, " in the shader, but ", name_of(range), " is ",
               range.kind, gl::kind_info(range.kind).layer_kind == slot.texture.kind ? "; pass one layer(i)" : "");

    if (slot.texture.is_image) {
        if (image.sampler) refuse(Errc::wrong_type, "is an image, which takes no sampler; drop sampled()");
        if (!info.is_storage)
            refuse(Errc::format_mismatch, "is an image, but ", name_of(range), " is ", info.name,
                   ", which OpenGL cannot bind as one; declare a sampler, or ",
                   range.format == Format::srgb8_alpha8 ? "pass as(Format::rgba8) and encode in the shader"
                                                        : "use a format such as rgba8");
        if (slot.format != Format::other && slot.format != range.format)
            refuse(Errc::format_mismatch, "is declared ", slot.format, ", but ", name_of(range), " is ", range.format,
                   "; change the qualifier or the image's format");
        if (parameter.is_written && range.storage->object && !range.storage->object->is_writable)
            refuse(Errc::read_only, "is written by the shader, but lies over a read-only view");
    } else if (slot.texture.is_shadow && !info.is_depth) {
        refuse(Errc::format_mismatch, "is a shadow sampler, which needs a depth format, but ", name_of(range), " is ",
               range.format);
    } else if (image.sampler && info.is_integer() &&
               (image.sampler->filter == Filter::linear || image.sampler->mip_filter == Filter::linear)) {
        refuse(Errc::format_mismatch, "is sampled with Filter::linear, which the integer format ", range.format,
               " does not allow; use Filter::nearest");
    } else if (image.sampler && !(image.sampler->anisotropy >= 1.f)) {
        refuse(Errc::invalid_value, "is sampled with an anisotropy of ", image.sampler->anisotropy,
               ", but the least is 1");
    }
    if (range.format != Format::other && sampled_scalar(info) != slot.texture.scalar)
        refuse(Errc::format_mismatch, "holds ", shape_name({slot.texture.scalar}), " values in the shader, but ",
               name_of(range), " is ", range.format, ", which holds ", shape_name({sampled_scalar(info)}),
               "; change the type's prefix (i, u or none) or the format");
}

std::string Binder::slot_name(const ResourceSlot& slot) const {
    if (!takes_buffer(slot.kind)) return slot.name;
    return argument_name(interface_, slot.parameter) + slot.name.substr(root_of(slot.name).size());
}

void Binder::refuse_kind(std::size_t parameter, const Argument::Content& given) const {
    constexpr const char* kinds[] = {"a value", "a buffer", "an image", "a list"};
    const ParameterKind kind = interface_.reflection.parameters[parameter].kind;
    const char* wanted = kind == ParameterKind::uniform          ? "a value"
                         : kind == ParameterKind::atomic_counter ? "an AtomicCounter"
                         : takes_buffer(kind)                    ? "a Buffer or a View"
                                                                 : "an Image";
    fail(Errc::wrong_type, interface_.name, ": the ", kind, " '", argument_name(interface_, parameter), "' takes ",
         wanted, ", but it was given ", kinds[given.index()]);
}

void Binder::refuse_repeat(const Route& route) const {
    const source::Declaration& declaration = interface_.declarations[route.target.parameter];
    const bool shares_buffer = declaration.kind == ParameterKind::storage_block && !declaration.is_push_constant &&
                               declaration.members.size() > 1;
    fail(Errc::duplicate_argument, interface_.name, ": '", route.name,
         "' sets something that an earlier argument has set; ",
         shares_buffer ? concat("all members of '", declaration.name, "' lie in one buffer, such as a HeaderBuffer")
                       : "drop one of them");
}

} // namespace detail
} // namespace glisk
