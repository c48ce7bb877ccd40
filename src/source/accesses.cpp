#include "source/accesses.hpp"

#include "source/lexer.hpp"

namespace glisk::source {
namespace {

// A plain read before one of these is a guess that the atomic confirms, as in a compare-and-swap loop.
bool confirms_guess(std::string_view function) {
    return is_one_of(function, {"atomicCompSwap", "atomicExchange", "atomicMin", "atomicMax", "atomicAnd", "atomicOr"});
}

bool is_memory_atomic(std::string_view function) {
    return confirms_guess(function) || is_one_of(function, {"atomicAdd", "atomicXor"});
}

} // namespace

class Accesses::Finder {
public:
    Finder(Accesses& result, const Unit& unit) : result_(result), unit_(unit), syntax_(unit.syntax) {}

    void run() {
        std::unordered_set<const Item*> reachable;
        for (const Code& code : unit_.reachable) reachable.insert(code.function);
        for (const Item& item : syntax_.items()) {
            owner_ = &item;
            if (item.kind != Item::Kind::function) {
                declare(item, syntax_.size(), 0);
                for (const Declarator& declarator : item.declarators)
                    if (!item.has("const") && !item.has("uniform")) walk(declarator.initializer);
            } else if (reachable.contains(&item)) {
                for (const Item& parameter : item.members) declare(parameter, item.body.end, 0);
                walk(item.body);
            }
        }
    }

private:
    struct Bracket {
        std::size_t open;
        std::size_t commas = 0;
    };

    void declare(const Item& item, std::size_t end, std::size_t home) {
        result_.types.add_struct(item);
        const auto add = [&](std::string_view name, ValueType type, std::size_t begin, bool is_constant) {
            visible_[name].push_back(&result_.variables_.emplace_back(
                DeclaredVariable{name, std::move(type), &item, {begin, end}, home, is_constant}));
        };
        if (item.kind == Item::Kind::block && item.declarators.empty())
            for (ValueTypes::Field& field : result_.types.fields(item))
                add(field.name, std::move(field.type), item.tokens.end, false);
        for (const Declarator& declarator : item.declarators) {
            const Range value = declarator.initializer;
            declared_names_.insert(declarator.name);
            add(syntax_[declarator.name].text, result_.types.declared(item, declarator),
                value.empty() ? declarator.name + 1 : value.end,
                item.has("const") && !value.empty() && is_constant(value));
        }
    }

    void declare_locals(std::size_t at, std::size_t end) {
        const std::string_view before = syntax_[at - 1].text;
        const bool starts_loop = before == "(" && syntax_[at - 2] == "for";
        if (!starts_loop && !is_one_of(before, {";", "{", "}", ":"})) return;
        if (!syntax_[at].is_identifier() || leads_expression(syntax_[at].text) || brackets_.empty()) return;
        std::optional<Item> found = syntax_.local_declaration({at, end});
        if (!found) return;
        const Item& item = result_.local_items_.emplace_back(std::move(*found));
        if (starts_loop) return declare(item, syntax_.end_of_statement(at - 2), 0);
        declare(item, syntax_.partner(brackets_.back().open), item.members.empty() ? at : item.tokens.end);
    }

    const DeclaredVariable* find(std::size_t index) {
        const auto found = visible_.find(syntax_[index].text);
        if (found == visible_.end()) return nullptr;
        std::vector<const DeclaredVariable*>& candidates = found->second;
        while (!candidates.empty() && candidates.back()->scope.end <= at_) candidates.pop_back();
        for (auto variable = candidates.rbegin(); variable != candidates.rend(); ++variable)
            if (index >= (*variable)->scope.begin && index < (*variable)->scope.end) return *variable;
        return nullptr;
    }

    /// Where GLSL needs a constant expression, no check can stand; and there the compiler checks the index itself.
    bool is_constant(Range code) {
        for (std::size_t i = code.begin; i < code.end; ++i) {
            if (!syntax_.is_name(i)) continue;
            const std::string_view name = syntax_[i].text;
            if (const DeclaredVariable* variable = find(i)) {
                const bool is_fixed_length = is_length(i + 1) && !variable->type.is_runtime_sized;
                if (!variable->is_constant && !is_fixed_length) return false;
            } else if (syntax_.is_call(i)) {
                if (unit_.functions.contains(name) || syntax_[i + 2] == ")" || cooperates(name)) return false;
            } else if (name.starts_with("gl_") && name != "gl_WorkGroupSize" && !name.starts_with("gl_Max")) {
                return false;
            }
        }
        return true;
    }

    [[nodiscard]] bool is_length(std::size_t dot) const {
        return syntax_[dot] == "." && syntax_[dot + 1] == "length" && syntax_[dot + 2] == "(";
    }

    void walk(Range code) {
        guesses_.clear();
        for (at_ = code.begin; at_ < code.end; ++at_) {
            declare_locals(at_, code.end);
            if (syntax_.partner(at_) > at_) brackets_.push_back({at_});
            if (syntax_.partner(at_) < at_) brackets_.pop_back();
            if (syntax_[at_] == "," && !brackets_.empty()) ++brackets_.back().commas;
            if (syntax_[at_] == "barrier") guesses_.clear();
            if (!syntax_.is_name(at_) || declared_names_.contains(at_)) continue;
            if (const DeclaredVariable* variable = find(at_)) add_access(*variable);
        }
    }

    void add_access(const DeclaredVariable& variable) {
        Access access{&variable, owner_, {at_, at_ + 1}, {}, variable.type};
        Range& tokens = access.tokens;
        std::size_t depth = brackets_.size();
        while (access.type) {
            if (is_length(tokens.end)) return;
            if (syntax_[tokens.end] == "[") {
                const Range index{tokens.end + 1, syntax_.partner(tokens.end)};
                const bool is_checked = !index.empty() && (access.type->is_runtime_sized || !is_constant(index));
                access.steps.push_back({*access.type, index, true, is_checked});
                access.type = ValueTypes::element(*access.type);
                tokens.end = index.end + 1;
            } else if (syntax_[tokens.end] == ".") {
                access.steps.push_back({*access.type, {tokens.end + 1, tokens.end + 2}});
                access.type = result_.types.field(*access.type, syntax_[tokens.end + 1].text);
                tokens.end += 2;
            } else if (depth > 0 && syntax_[tokens.begin - 1] == "(" &&
                       syntax_.partner(tokens.begin - 1) == tokens.end && !syntax_.opens_arguments(tokens.begin - 1) &&
                       syntax_[tokens.begin - 2] != "]") {
                tokens = {tokens.begin - 1, tokens.end + 1};
                --depth;
            } else {
                classify(access, depth);
                break;
            }
        }
        if (variable.is_shared()) find_guesses(access);
        result_.all.push_back(std::move(access));
    }

    void classify(Access& access, std::size_t depth) const {
        using Use = Access::Use;
        const std::string_view before = syntax_[access.tokens.begin - 1].text;
        const std::string_view after = syntax_[access.tokens.end].text;
        if (before == "++" || before == "--") {
            access.use = Use::pre_increment;
        } else if (is_assignment(after)) {
            access.use = after == "++" || after == "--" ? Use::post_increment : Use::assign;
        } else if (depth > 0 && is_one_of(before, {"(", ","}) && is_one_of(after, {")", ","}) &&
                   syntax_.opens_arguments(brackets_[depth - 1].open)) {
            access.call = brackets_[depth - 1].open - 1;
            access.use = use_as_argument(access, brackets_[depth - 1].commas);
        }
    }

    [[nodiscard]] Access::Use use_as_argument(const Access& access, std::size_t place) const {
        using Use = Access::Use;
        const std::string_view function = syntax_[access.call].text;
        const ValueType& type = access.type.value();
        if (place == 0 && !type.is_array()) {
            const bool is_counter = type.name == "atomic_uint" && function.starts_with("atomicCounter");
            if (is_counter || (is_memory_atomic(function) && numeric_type(type))) return Use::atomic;
            if (opaque_shape(type.name, "image") && (function == "imageStore" || function.starts_with("imageAtomic")))
                return Use::image;
        }
        const auto overloads = unit_.functions.find(function);
        if (overloads == unit_.functions.end())
            return !function.starts_with("atomic") && built_in_writes(function, place) ? Use::out : Use::read;

        const Item& declaration = *access.variable->item;
        if (declaration.has("const") || declaration.has("uniform") || declaration.has("readonly")) return Use::read;
        // The overloads that take this very type decide; without one, all that take as many arguments.
        const std::size_t count = syntax_.list(access.call + 1).size();
        for (const bool needs_type : {true, false}) {
            std::optional<Use> use;
            for (const Item* overload : overloads->second) {
                if (overload->members.size() != count || place >= count) continue;
                const Item& parameter = overload->members[place];
                if (needs_type && parameter.type != type.name) continue;
                const Use own = parameter.has("inout") ? Use::inout : parameter.has("out") ? Use::out : Use::read;
                use = !use || use == own ? own : Use::inout;
            }
            if (use) return *use;
        }
        return Use::read;
    }

    void find_guesses(const Access& access) {
        std::vector<std::size_t>& reads = guesses_[spell(syntax_[access.tokens])];
        if (access.use == Access::Use::read) reads.push_back(result_.all.size());
        if (access.use != Access::Use::atomic || !confirms_guess(syntax_[access.call].text)) return;
        for (const std::size_t read : reads) result_.all[read].is_guess = true;
        reads.clear();
    }

    Accesses& result_;
    const Unit& unit_;
    const Syntax& syntax_;
    const Item* owner_ = nullptr;
    std::size_t at_ = 0;
    std::vector<Bracket> brackets_;
    std::unordered_map<std::string_view, std::vector<const DeclaredVariable*>> visible_;
    std::unordered_set<std::size_t> declared_names_;
    std::unordered_map<std::string, std::vector<std::size_t>> guesses_; ///< The reads of each place since a barrier.
};

Accesses::Accesses(const Unit& unit) : types(unit.syntax) { Finder(*this, unit).run(); }

} // namespace glisk::source
