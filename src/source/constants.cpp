#include "source/lexer.hpp"
#include "source/literal.hpp"
#include "source/passes.hpp"
#include "support/local_size.hpp"

#include <array>

namespace glisk::source {
namespace {

constexpr std::array<std::string_view, 3> size_names = {"local_size_x", "local_size_y", "local_size_z"};

bool is_local_size(const LayoutItem& entry) { return entry.name.starts_with("local_size_"); }

class Resolver {
public:
    explicit Resolver(Unit& unit) : unit_(unit), syntax_(unit.syntax), constants_(unit.shader.constants) {}

    // Ids and local sizes may be written with constants, and constants with either, hence the three evaluations.
    void run() {
        evaluate_globals();
        find_constants();
        find_local_size();
        specialize();
        evaluate_globals();
        declare_local_size();
        evaluate_globals();
    }

private:
    struct Axis {
        std::vector<const LayoutItem*> sizes;
        std::optional<int> id;
    };

    [[nodiscard]] std::optional<Integer> evaluate(Range range) const {
        return evaluate_constant(syntax_[range], unit_.known);
    }

    [[nodiscard]] std::optional<Integer> evaluate(std::string_view text) const {
        return evaluate_constant(lex_fragment(text, {}, unit_.sources), unit_.known);
    }

    [[nodiscard]] Location where(const LayoutItem& entry) const { return syntax_[entry.tokens.begin].where; }

    void remember(const std::string& name, std::optional<Integer> value, std::string_view type) {
        if (!value) return void(unit_.known.erase(name));
        if (type.starts_with('u')) {
            unit_.known[name] = {static_cast<std::uint32_t>(value->value), true};
        } else {
            unit_.known[name] = {static_cast<std::int32_t>(value->value), false};
        }
    }

    void evaluate_globals() {
        for (const Item& item : syntax_.items()) {
            const bool is_vector = is_one_of(item.type, {"ivec2", "ivec3", "ivec4", "uvec2", "uvec3", "uvec4"});
            if (!item.has("const") || !(is_vector || is_one_of(item.type, {"int", "uint", "bool"}))) continue;
            for (const auto& [name_index, dimensions, initializer] : item.declarators) {
                const std::string name(syntax_[name_index].text);
                if (initializer.empty() || dimensions.size() > (is_vector ? 0 : 1)) continue;
                if (is_vector || !dimensions.empty()) {
                    evaluate_elements(name, item.type, initializer, is_vector);
                } else if (const auto chosen = specialized_.find(name_index); chosen != specialized_.end()) {
                    remember(name, evaluate(chosen->second), item.type);
                } else {
                    remember(name, evaluate(initializer), item.type);
                }
            }
        }
    }

    // Only `type(a, b)`, `type[](a, b)` and `{a, b}` with scalars.
    void evaluate_elements(const std::string& name, std::string_view type, Range initializer, bool is_vector) {
        std::size_t open = initializer.begin;
        if (syntax_[open] == type) ++open;
        if (syntax_[open] == "[") open = syntax_.partner(open) + 1;
        if (syntax_.partner(open) + 1 != initializer.end) return;
        std::vector<Range> parts = syntax_.list(open);
        if (is_vector && parts.size() == 1) parts.resize(4, Range(parts.front()));
        if (!std::all_of(parts.begin(), parts.end(), [&](Range part) { return evaluate(part).has_value(); })) return;
        std::int64_t index = 0;
        for (const Range part : parts) remember(element_name(name, index++), evaluate(part), type);
    }

    [[nodiscard]] int read_id(const LayoutItem& entry) const {
        const std::optional<Integer> id = evaluate(entry.value);
        if (!id || !std::in_range<int>(id->value) || id->value < 0)
            unit_.sources.fail(where(entry), entry.name, " needs a whole number that is not negative");
        return static_cast<int>(id->value);
    }

    void find_constants() {
        for (const Item& item : syntax_.items()) {
            const LayoutItem* id = item.find_layout("constant_id");
            if (id == nullptr) continue;
            if (!item.has("const") || item.declarators.size() != 1 || item.declarators[0].initializer.empty() ||
                !item.declarators[0].dimensions.empty())
                unit_.sources.fail(where(*id), "expected 'layout(constant_id = N) const TYPE NAME = DEFAULT;'");
            const Declarator& declarator = item.declarators.front();
            constants_.push_back({std::string(syntax_[declarator.name].text), read_id(*id), std::string(item.type),
                                  spell(syntax_[declarator.initializer])});
            constant_items_.push_back(&item);
            for (const Range group : item.layout_groups) unit_.edits.erase(group);
        }
    }

    [[nodiscard]] ConstantInfo* constant_with(int id) const {
        const auto found = std::find_if(constants_.begin(), constants_.end(), [&](auto& c) { return c.id == id; });
        return found != constants_.end() ? &*found : nullptr;
    }

    void find_local_size() {
        for (const Item& item : syntax_.items()) {
            if (item.kind != Item::Kind::defaults || !item.has("in") ||
                std::none_of(item.layout.begin(), item.layout.end(), is_local_size))
                continue;
            size_items_.push_back(&item);
            unit_.edits.erase(item.tokens);
            for (const LayoutItem& entry : item.layout) read_size(entry);
        }
    }

    void read_size(const LayoutItem& entry) {
        if (entry.name == "local_size_variable")
            unit_.sources.fail(Errc::unsupported, where(entry),
                               "a variable group size is not supported; use local_size_x_id and specialize()");
        for (std::size_t i = 0; i < axes_.size(); ++i) {
            if (entry.name == size_names[i]) return axes_[i].sizes.push_back(&entry);
            if (entry.name != std::string(size_names[i]) + "_id") continue;
            const int id = read_id(entry);
            axes_[i].id = id;
            if (constant_with(id) == nullptr) constants_.push_back({"", id, "uint", "1"});
            return;
        }
        other_entries_ += ", " + spell(syntax_[entry.tokens]);
    }

    [[nodiscard]] int id_of(const Specialization& choice) const {
        const std::string* name = std::get_if<std::string>(&choice.constant);
        std::vector<std::string> names;
        std::string listing;
        for (const ConstantInfo& constant : constants_) {
            if (name != nullptr ? !name->empty() && constant.name == *name
                                : constant.id == std::get<int>(choice.constant))
                return constant.id;
        }
        for (const ConstantInfo& constant : constants_) {
            if (!constant.name.empty()) names.push_back(constant.name);
            listing +=
                detail::concat(listing.empty() ? "" : ", ", constant.name.empty() ? "a local size" : constant.name,
                               " (id ", constant.id, ')');
        }
        detail::fail(Errc::unknown_argument, unit_.request.name, ": there is no specialization constant ",
                     name != nullptr ? "'" + *name + "'" : detail::concat("with id ", std::get<int>(choice.constant)),
                     "; the shader has ", listing.empty() ? "none" : listing,
                     name != nullptr ? detail::did_you_mean(*name, names) : "");
    }

    void specialize() {
        for (const Specialization& choice : unit_.request.options.constants)
            chosen_.insert_or_assign(id_of(choice), choice.value);
        for (std::size_t i = 0; i < constants_.size(); ++i) {
            ConstantInfo& constant = constants_[i];
            const auto chosen = chosen_.find(constant.id);
            if (chosen == chosen_.end()) continue;
            const std::optional<std::string> text = literal(chosen->second, constant.type);
            if (!text)
                detail::fail(Errc::wrong_type, unit_.request.name, ": the constant ",
                             constant.name.empty() ? "" : "'" + constant.name + "' ", "with id ", constant.id,
                             " is of type ", constant.type, ", which cannot hold ", literal(chosen->second));
            constant.value = *text;
            if (i >= constant_items_.size()) continue;
            const Declarator& declarator = constant_items_[i]->declarators.front();
            unit_.edits.replace(declarator.initializer, *text);
            specialized_[declarator.name] = *text;
        }
    }

    [[nodiscard]] Extent default_size() const {
        if (!unit_.request.options.local_size.empty()) return unit_.request.options.local_size;
        for (const Item& item : syntax_.items()) {
            const std::optional<std::string_view> shape = opaque_shape(item.type, "image");
            if (shape && item.has("uniform") && !shape->starts_with("1D") && shape != "Buffer")
                return detail::default_patch;
        }
        return detail::default_run;
    }

    /// The size as GLSL.
    std::string size_of(const Axis& axis) {
        ConstantInfo* constant = axis.id ? constant_with(*axis.id) : nullptr;
        if (constant != nullptr && (chosen_.contains(constant->id) || axis.sizes.empty())) {
            std::vector<int>& unset = unit_.shader.unset_size_ids;
            if (constant->name.empty() && !chosen_.contains(constant->id) &&
                !std::ranges::contains(unset, constant->id))
                unset.push_back(constant->id);
            return constant->value;
        }
        if (axis.sizes.empty()) return "1";
        const std::optional<Integer> last = evaluate(axis.sizes.back()->value);
        for (const LayoutItem* entry : axis.sizes) {
            const std::optional<Integer> size = evaluate(entry->value);
            if (size && last && size->value != last->value)
                unit_.sources.fail(where(*axis.sizes.back()), entry->name, " is ", last->value, " here, but ",
                                   size->value, " at ", unit_.sources.place(where(*entry)));
        }
        std::string text = spell(syntax_[axis.sizes.back()->value]);
        if (constant != nullptr && constant->name.empty()) constant->value = last ? std::to_string(last->value) : text;
        return text;
    }

    // With literals, it can lead the shader, where all code sees gl_WorkGroupSize. GLSL 4.30 takes nothing else.
    void declare_local_size() {
        const Location place = size_items_.empty() ? Location{} : syntax_[size_items_.back()->tokens.begin].where;
        std::string text = "layout(";
        for (int i = 0; i < 3; ++i) {
            const auto axis = static_cast<std::size_t>(i);
            std::string size = size_items_.empty() ? std::to_string(default_size()[i]) : size_of(axes_[axis]);
            const std::optional<Integer> value = evaluate(size);
            if (value && value->value < 1)
                unit_.sources.fail(axes_[axis].id ? Errc::invalid_value : Errc::compile_failed, place, size_names[axis],
                                   " is ", value->value, ", but must be at least 1");
            remember(element_name("gl_WorkGroupSize", i), value, "uint");
            if (value) size = std::to_string(value->value);
            if (!value) unit_.after_local_size = size_items_.back()->tokens.end;
            text += detail::concat(i > 0 ? ", " : "", size_names[axis], " = ", size);
        }
        unit_.edits.insert_line(unit_.after_local_size, text + other_entries_ + ") in;", place);
    }

    Unit& unit_;
    const Syntax& syntax_;
    std::vector<ConstantInfo>& constants_;
    std::vector<const Item*> constant_items_; // For the first of constants_; the rest are local sizes alone.
    std::map<int, Number> chosen_;
    std::map<std::size_t, std::string> specialized_; // By the index of the name.
    std::vector<const Item*> size_items_;
    std::array<Axis, 3> axes_;
    std::string other_entries_;
};

} // namespace

void resolve_constants(Unit& unit) { Resolver(unit).run(); }

} // namespace glisk::source
