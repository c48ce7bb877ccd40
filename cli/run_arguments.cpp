#include "run_arguments.hpp"

#include "image_data.hpp"
#include "npy.hpp"
#include "shader_options.hpp"
#include "support/text.hpp"

#include <algorithm>

namespace glisk::cli {
namespace {

using detail::fail;

bool names_whole(const Parameter& block, std::string_view name) { return name == block.name || name == block.instance; }

// The top-level member that `name` means, or nothing for the whole block.
std::string_view member_named(const Parameter& block, std::string_view name) {
    if (names_whole(block, name)) return {};
    if (const std::size_t dot = name.find('.');
        dot != std::string_view::npos && names_whole(block, name.substr(0, dot)))
        name.remove_prefix(dot + 1);
    if (name.find_first_of(".[") != std::string_view::npos)
        fail(Errc::unsupported, '\'', name,
             "' is a part of a member or of an array of blocks; the command line takes whole members of single blocks");
    return name;
}

} // namespace

Numbers numbers_from(const std::string& value, const std::string& what) {
    return value.starts_with('@') ? load_npy(value.substr(1)) : parse_numbers(value, what);
}

RunArguments::RunArguments(const Program& program, const std::vector<std::string>& words) : program_(program) {
    for (const std::string& word : words) {
        const auto [name, value] = split_assignment(word);
        add(name, value);
    }
    for (auto& [parameter, block] : blocks_) {
        for (const Variable& variable : parameter->variables)
            if (!block.given.contains(member_of(variable)))
                fail(Errc::missing_argument, "no value was given for '", member_of(variable), "' of '", parameter->name,
                     '\'');
        list_.emplace_back(parameter->name,
                           block.buffer.emplace(program.context(), block.bytes, BufferOptions{parameter->name}));
    }
}

void RunArguments::add(const std::string& name, const std::string& value) {
    const Parameter& parameter = program_.parameter(name);
    if (parameter.kind == ParameterKind::image || parameter.kind == ParameterKind::sampler) {
        const Image& image = images_.try_emplace(name, make_image(program_.context(), parameter, value)).first->second;
        if (parameter.is_written) written_pixels_[name] = image.read<std::byte>();
        list_.emplace_back(name, image);
    } else if (parameter.kind == ParameterKind::uniform ||
               (parameter.kind == ParameterKind::uniform_block && !names_whole(parameter, name))) {
        const Numbers numbers = numbers_from(value, name);
        list_.emplace_back(name, Argument(type_of(numbers.scalar), true, numbers.bytes));
    } else if (!parameter.variables.empty()) {
        add_to_block(parameter, name, value);
    }
}

void RunArguments::add_to_block(const Parameter& parameter, const std::string& name, const std::string& value) {
    const std::string_view member = member_named(parameter, name);
    const BlockPart part(parameter, member, name);
    Block& block = blocks_.try_emplace(&parameter, Block{std::vector<std::byte>(parameter.bytes_for(0))}).first->second;
    std::set<std::string_view> members;
    for (const Variable& variable : parameter.variables)
        if (member.empty() || member_of(variable) == member) members.insert(member_of(variable));
    block.given.merge(members);
    if (!members.empty()) fail(Errc::duplicate_argument, '\'', *members.begin(), "' was given twice");

    constexpr std::string_view zeros = "zeros";
    if (!value.starts_with(zeros)) return part.write(numbers_from(value, name), block.bytes);
    if (!part.is_growable()) return;
    if (!value.starts_with("zeros:"))
        throw UsageError("'" + name + "' has no size of its own; give one, as in zeros:1024");
    double count = 1;
    for (const std::size_t size : parse_sizes(value.substr(zeros.size() + 1), "'" + name + "'")) count *= double(size);
    const std::size_t limit = program_.context().info().limits.storage_block_bytes;
    if (count * double(parameter.array_stride) > double(limit))
        fail(Errc::limit_exceeded, '\'', name, "' cannot have ", count,
             " elements, since this driver's limit for a storage block is ", limit, " bytes");
    block.bytes.resize(parameter.bytes_for(std::size_t(count)));
}

void RunArguments::require_readable(const std::string& name) const {
    const Parameter& parameter = program_.parameter(name);
    if (image(name) == nullptr && !blocks_.contains(&parameter))
        fail(Errc::missing_argument, '\'', name, "' has nothing to read back: it is ",
             parameter.is_active ? "no buffer or image that was given" : "not used by the shader");
}

const Image* RunArguments::image(const std::string& name) const {
    const auto found = images_.find(name);
    return found != images_.end() ? &found->second : nullptr;
}

Numbers RunArguments::read(const std::string& name) const {
    if (const Image* found = image(name)) return read_image(*found);
    const Parameter& parameter = program_.parameter(name);
    return BlockPart(parameter, member_named(parameter, name), name).read(blocks_.at(&parameter).buffer->read());
}

Numbers RunArguments::rounded_like(const std::string& name, const Numbers& numbers) const {
    if (image(name) != nullptr || numbers.scalar != Scalar::float64) return numbers;
    const Parameter& parameter = program_.parameter(name);
    const BlockPart part(parameter, member_named(parameter, name), name);
    std::vector<std::byte> bytes(parameter.bytes_for(0));
    part.write(numbers, bytes);
    return part.read(bytes);
}

void RunArguments::reset() const {
    for (const auto& [parameter, block] : blocks_) block.buffer->write(block.bytes);
    for (const auto& [name, pixels] : written_pixels_) images_.at(name).write(pixels);
}

std::optional<Extent> RunArguments::written_image_size() const {
    for (const Parameter& parameter : program_.reflection().parameters)
        if (const Image* found = parameter.is_written ? image(parameter.name) : nullptr) return found->size();
    return std::nullopt;
}

} // namespace glisk::cli
