#include "source/value_types.hpp"

#include "source/lexer.hpp"

#include <array>

namespace glisk::source {
namespace {

// Each scalar, and its vectors by size.
constexpr std::array<std::array<std::string_view, 4>, 5> vector_names{{{"float", "vec2", "vec3", "vec4"},
                                                                       {"double", "dvec2", "dvec3", "dvec4"},
                                                                       {"int", "ivec2", "ivec3", "ivec4"},
                                                                       {"uint", "uvec2", "uvec3", "uvec4"},
                                                                       {"bool", "bvec2", "bvec3", "bvec4"}}};

} // namespace

ValueType vector_of(std::string_view scalar, std::size_t size) {
    const auto names =
        std::find_if(vector_names.begin(), vector_names.end(), [&](auto& row) { return row[0] == scalar; });
    return {(*names)[size - 1]};
}

std::optional<NumericType> numeric_type(const ValueType& type) {
    if (type.is_array() || type.record != nullptr) return std::nullopt;
    for (const auto& names : vector_names)
        for (std::size_t i = 0; i < names.size(); ++i)
            if (names[i] == type.name) return NumericType{names[0], i + 1};
    const bool is_double = type.name.starts_with("dmat");
    if (!is_double && !type.name.starts_with("mat")) return std::nullopt;
    const std::string_view size = type.name.substr(is_double ? 4 : 3);
    if (!is_one_of(size, {"2", "3", "4", "2x2", "2x3", "2x4", "3x2", "3x3", "3x4", "4x2", "4x3", "4x4"}))
        return std::nullopt;
    return NumericType{is_double ? "double" : "float", static_cast<std::size_t>(size.back() - '0'),
                       static_cast<std::size_t>(size.front() - '0')};
}

std::vector<std::size_t> swizzled_components(std::string_view letters) {
    constexpr std::string_view all = "xyzwrgbastpq";
    if (letters.size() > 4 || letters.find_first_not_of(all) != std::string_view::npos) return {};
    std::vector<std::size_t> components;
    for (const char letter : letters) components.push_back(all.find(letter) % 4);
    return components;
}

void ValueTypes::add_struct(const Item& item) {
    if (item.kind != Item::Kind::variables || item.members.empty()) return;
    const auto is_opaque_member = [&](const Item& member) { return is_opaque(member.type); };
    structs_.emplace(item.type, Record{&item, std::any_of(item.members.begin(), item.members.end(), is_opaque_member)});
}

bool ValueTypes::is_opaque(std::string_view name) const {
    if (const auto found = structs_.find(name); found != structs_.end()) return found->second.is_opaque;
    return !numeric_type({name}) && !name.ends_with("_t") && !name.contains("vec") && !name.contains("mat");
}

ValueType ValueTypes::declared(const Item& item, const Declarator& declarator) const {
    ValueType type{item.type, declarator.dimensions};
    if (!item.members.empty()) {
        type.record = &item;
    } else if (const auto found = structs_.find(item.type); found != structs_.end()) {
        // A struct can hold only those that were defined before it.
        if (found->second.item->tokens.end <= item.tokens.begin) type.record = found->second.item;
    }
    return type;
}

std::vector<ValueTypes::Field> ValueTypes::fields(const Item& record) const {
    std::vector<Field> found;
    for (const Item& member : record.members) {
        for (const Declarator& declarator : member.declarators) {
            ValueType type = declared(member, declarator);
            type.is_runtime_sized = record.has("buffer") && type.is_array() && type.dimensions.front().empty();
            found.push_back({syntax_[declarator.name].text, std::move(type)});
        }
    }
    return found;
}

std::optional<ValueType> ValueTypes::element(const ValueType& type) {
    if (type.is_array()) return ValueType{type.name, {type.dimensions.begin() + 1, type.dimensions.end()}, type.record};
    const std::optional<NumericType> numeric = numeric_type(type);
    if (!numeric || numeric->rows == 1) return std::nullopt;
    return vector_of(numeric->scalar, numeric->columns > 1 ? numeric->rows : 1);
}

std::optional<ValueType> ValueTypes::field(const ValueType& type, std::string_view name) const {
    if (type.record != nullptr && !type.is_array())
        for (Field& candidate : fields(*type.record))
            if (candidate.name == name) return std::move(candidate.type);
    const std::optional<NumericType> numeric = numeric_type(type);
    if (!numeric || numeric->columns > 1 || swizzled_components(name).empty()) return std::nullopt;
    return vector_of(numeric->scalar, name.size());
}

std::optional<std::string> ValueTypes::variable_type(const ValueType& type) const {
    if (type.name.empty() || is_opaque(type.name)) return std::nullopt;
    std::string text(type.name);
    for (const Range size : type.dimensions) {
        if (size.empty()) return std::nullopt;
        text += '[' + spell(syntax_[size]) + ']';
    }
    return text;
}

} // namespace glisk::source
