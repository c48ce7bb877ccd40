#include "runtime/names.hpp"

#include "support/text.hpp"

#include <algorithm>
#include <charconv>

namespace glisk::detail {
namespace {

using source::Declaration;
using source::Dimensions;
using source::Member;

bool is_block(const Declaration& declaration) { return declaration.kind <= ParameterKind::uniform_block; }

// Takes "[3]" from the front of `path` if it is an index below `length`.
bool take_index(std::string_view& path, std::optional<std::size_t> length) {
    std::size_t index = 0;
    const auto [end, error] = std::from_chars(path.data() + 1, path.data() + path.size(), index);
    const auto taken = std::size_t(end - path.data());
    if (error != std::errc() || !path.substr(taken).starts_with(']') || (length.value_or(0) != 0 && index >= *length))
        return false;
    path.remove_prefix(taken + 1);
    return true;
}

// Follows a path such as "lights[1].colour" through declared members, and gives the dimensions left at its end.
std::optional<Dimensions> follow(const Interface& interface, std::span<const Member> members, std::string_view path) {
    const auto member =
        std::find_if(members.begin(), members.end(), [&](const Member& m) { return m.name == root_of(path); });
    if (member == members.end()) return std::nullopt;
    path.remove_prefix(member->name.size());
    auto dimension = member->dimensions.begin();
    for (; path.starts_with('['); ++dimension)
        if (dimension == member->dimensions.end() || !take_index(path, *dimension)) return std::nullopt;
    if (path.empty()) return Dimensions(dimension, member->dimensions.end());
    const auto type = std::find_if(interface.structs.begin(), interface.structs.end(),
                                   [&](const source::Struct& s) { return s.name == member->type; });
    if (path.front() != '.' || dimension != member->dimensions.end() || type == interface.structs.end())
        return std::nullopt;
    return follow(interface, type->members, path.substr(1));
}

std::optional<Dimensions> follow(const Interface& interface, const Declaration& declaration, std::string_view path) {
    if (is_block(declaration)) return follow(interface, declaration.members, path);
    return follow(interface, std::array{Member{declaration.name, declaration.type, declaration.dimensions}}, path);
}

// "Block", "instance[1]" or "instance.member".
std::optional<Target> through_block(const Interface& interface, std::size_t index, std::string_view name) {
    const Declaration& block = interface.declarations[index];
    const std::string_view root = root_of(name);
    if (root.empty() || (root != block.name && root != block.instance)) return std::nullopt;
    const std::string_view indices = name.substr(root.size());
    std::string_view rest = indices;
    for (const std::optional<std::size_t>& dimension : block.dimensions)
        if (!indices.empty() && !(rest.starts_with('[') && take_index(rest, dimension))) return std::nullopt;
    if (!rest.empty() && (rest.front() != '.' || !follow(interface, block, rest.substr(1)))) return std::nullopt;
    return Target{index, std::string(rest.substr(rest.empty() ? 0 : 1)),
                  std::string(indices.substr(0, indices.size() - rest.size()))};
}

std::vector<std::string> known_names(const Interface& interface) {
    std::vector<std::string> names;
    names.reserve(interface.declarations.size());
    for (std::size_t i = 0; i < interface.declarations.size(); ++i) names.push_back(argument_name(interface, i));
    for (std::size_t i = 0; i < interface.declarations.size(); ++i) {
        const Declaration& declaration = interface.declarations[i];
        names.push_back(declaration.name);
        for (const Member& member : declaration.members) {
            names.push_back(member.name);
            if (!declaration.instance.empty()) names.push_back(declaration.instance + '.' + member.name);
        }
        if (is_block(declaration)) continue;
        for (const Variable& variable : interface.reflection.parameters[i].variables) names.push_back(variable.name);
    }
    return names;
}

} // namespace

Target find_target(const Interface& interface, std::string_view name) {
    std::vector<Target> found;
    for (std::size_t i = 0; i < interface.declarations.size(); ++i) {
        const Declaration& declaration = interface.declarations[i];
        if (auto target = is_block(declaration) ? through_block(interface, i, name) : std::nullopt) {
            found.push_back(std::move(*target));
        } else if (follow(interface, declaration, name)) {
            found.push_back({i, std::string(name), ""});
        }
    }
    // A uniform, a block or an instance has no other name, so it wins over a member.
    const auto is_member = [&](const Target& target) {
        return is_block(interface.declarations[target.parameter]) && target.path == name;
    };
    if (!std::all_of(found.begin(), found.end(), is_member)) std::erase_if(found, is_member);
    if (found.size() == 1) return found.front();

    if (found.empty()) {
        const std::vector<std::string> names = known_names(interface);
        const std::span<const std::string> arguments = std::span(names).first(interface.declarations.size());
        fail(Errc::unknown_argument, interface.name, ": there is no argument '", name, '\'', did_you_mean(name, names),
             " (it takes ", arguments.empty() ? "none" : quoted_list(arguments), ')');
    }
    std::vector<std::string> choices;
    for (const Target& target : found) {
        const Declaration& declaration = interface.declarations[target.parameter];
        const std::string& owner =
            declaration.instance.empty() || declaration.instance == name ? declaration.name : declaration.instance;
        choices.push_back(is_member(target) ? concat(owner, '.', name) : owner);
    }
    fail(Errc::ambiguous_argument, interface.name, ": '", name, "' could mean ", quoted_list(choices, "or"),
         "; use one of those");
}

Target whole_parameter(const Interface& interface, std::size_t parameter) {
    const Declaration& declaration = interface.declarations[parameter];
    return {parameter, is_block(declaration) ? "" : declaration.name, ""};
}

std::string argument_name(const Interface& interface, std::size_t parameter) {
    const Declaration& declaration = interface.declarations[parameter];
    if (!declaration.instance.empty()) return declaration.instance;
    return declaration.members.size() == 1 ? declaration.members.front().name : declaration.name;
}

std::optional<std::size_t> declared_length(const Interface& interface, std::size_t parameter, std::string_view path) {
    const std::optional<Dimensions> dimensions = follow(interface, interface.declarations[parameter], path);
    if (dimensions && dimensions->empty()) return 1;
    return dimensions && dimensions->front() != 0U ? dimensions->front() : std::nullopt;
}

} // namespace glisk::detail
