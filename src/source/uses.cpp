#include "source/passes.hpp"

#include <set>
#include <unordered_set>

namespace glisk::source {
namespace {

class Tracer {
public:
    explicit Tracer(Unit& unit) : unit_(unit), syntax_(unit.syntax), is_written_(unit.shader.declarations.size()) {
        for (const Item& item : syntax_.items()) {
            if (item.has("subroutine") && item.has("uniform"))
                for (const std::string_view name : syntax_.names(item)) subroutines_.insert(name);
            for (std::size_t i = 0; item.kind == Item::Kind::function && i < item.members.size(); ++i) {
                const Item& parameter = item.members[i];
                const bool is_handle = parameter.type == "atomic_uint" || opaque_shape(parameter.type, "image");
                if (parameter.has("out") || parameter.has("inout") || (is_handle && !parameter.has("readonly")))
                    written_parameters_.emplace(syntax_[item.declarators.front().name].text, i);
            }
        }
    }

    void run() {
        for (const Code& code : unit_.reachable) walk(code);
        for (const std::string_view word : words_) unit_.shader.traits.words.emplace(word);
        for (std::size_t i = 0; i < is_written_.size(); ++i)
            if (!is_written_[i]) unit_.shader.declarations[i].may_write = false;
    }

private:
    struct Bracket {
        std::size_t open;
        std::size_t commas = 0;
    };

    void walk(const Code& code) {
        hidden_.clear();
        if (code.function != nullptr)
            for (const Item& parameter : code.function->members)
                for (const std::string_view name : syntax_.names(parameter)) hidden_[name] = code.tokens;
        for (std::size_t i = code.tokens.begin; i < code.tokens.end; ++i) {
            const Token& token = syntax_[i];
            if (syntax_.partner(i) > i) brackets_.push_back({i});
            if (syntax_.partner(i) < i) brackets_.pop_back();
            if (token == "," && !brackets_.empty()) ++brackets_.back().commas;
            if (token.is_identifier()) words_.insert(token.text);
            if (!syntax_.is_name(i)) continue;
            note_traits(i, code);
            if (const auto found = unit_.declaration_of.find(token.text); found != unit_.declaration_of.end())
                note_use(i, found->second);
        }
    }

    void note_traits(std::size_t index, const Code& code) {
        const std::string_view name = syntax_[index].text;
        Traits& traits = unit_.shader.traits;
        if (name == "for" || name == "while") unit_.has_loop = true;
        const bool is_built_in = unit_.calls_built_in(index);
        if (is_built_in && (name == "inBounds" || name == "getDispatchSize")) traits.checks_bounds = true;
        if (is_built_in && name.starts_with("imageAtomic")) traits.has_image_atomics = true;
        if (!traits.unguardable.empty()) return;
        // GLSL has no recursion, so a function that calls its own name may be overloading a built-in.
        const bool is_overload = syntax_.is_call(index) && code.function != nullptr &&
                                 syntax_[code.function->declarators.front().name] == name;
        if (name == "gl_NumWorkGroups") traits.unguardable = "reads gl_NumWorkGroups";
        if (((is_built_in || is_overload) && cooperates(name)) || (is_built_in && name == "getWorkGroupCount"))
            traits.unguardable = detail::concat("calls ", name, "()");
    }

    void note_use(std::size_t index, std::size_t which) {
        Range& hidden = hidden_[syntax_[index].text];
        if (index >= hidden.begin && index < hidden.end) return;
        if (syntax_[index - 1].is_identifier() && !leads_expression(syntax_[index - 1].text)) {
            if (index >= hidden.end) hidden = scope_of_local(index);
            return;
        }
        Declaration& declaration = unit_.shader.declarations[which];
        declaration.is_referenced = true;
        if (declaration.may_write && writes(index, declaration.kind)) is_written_[which] = true;
    }

    /// Tokens in which a local that is declared at `index` certainly hides the global of that name.
    [[nodiscard]] Range scope_of_local(std::size_t index) const {
        if (brackets_.empty() || syntax_[brackets_.back().open] != "{" ||
            !is_one_of(syntax_[index - 2].text, {";", "{", "}"}))
            return {};
        const std::size_t end = syntax_.partner(brackets_.back().open);
        while (index < end && syntax_[index] != ";" && syntax_[index] != ",") index = syntax_.partner(index) + 1;
        return {index, end};
    }

    [[nodiscard]] bool writes(std::size_t index, ParameterKind kind) const {
        // Widen the name to the largest expression that could still be assigned to.
        Range use{index, index + 1};
        std::size_t depth = brackets_.size();
        while (true) {
            if (syntax_[use.end] == "[") {
                use.end = syntax_.partner(use.end) + 1;
            } else if (syntax_[use.end] == ".") {
                if (syntax_[use.end + 1] == "length" && syntax_[use.end + 2] == "(") return false;
                use.end += 2;
            } else if (depth > 0 && syntax_[use.begin - 1] == "(" && syntax_.partner(use.begin - 1) == use.end &&
                       !syntax_.opens_arguments(use.begin - 1)) {
                use = {use.begin - 1, use.end + 1};
                --depth;
            } else {
                break;
            }
        }
        const std::string_view before = syntax_[use.begin - 1].text;
        const std::string_view after = syntax_[use.end].text;
        if (is_assignment(after) || before == "++" || before == "--") return true;

        const bool is_handle = kind != ParameterKind::storage_block;
        if (depth == 0 || !is_one_of(before, {"(", ","}) || !is_one_of(after, {")", ","})) return is_handle;
        const auto [open, argument] = brackets_[depth - 1];
        if (syntax_[open - 1] == "]" && !subroutines_.empty()) return true;
        if (!syntax_.opens_arguments(open)) return is_handle;
        const std::string_view function = syntax_[open - 1].text;
        if (written_parameters_.contains({function, argument}) || subroutines_.contains(function)) return true;
        if (!is_handle) return built_in_writes(function, argument);
        if (is_one_of(function, {"imageLoad", "imageSize", "imageSamples", "atomicCounter"})) return false;
        return !unit_.functions.contains(function) || function == "imageStore" || function.contains("tomic");
    }

    Unit& unit_;
    const Syntax& syntax_;
    std::vector<bool> is_written_;
    std::set<std::pair<std::string_view, std::size_t>> written_parameters_;
    std::set<std::string_view> subroutines_;
    std::unordered_set<std::string_view> words_;
    std::vector<Bracket> brackets_;
    std::map<std::string_view, Range> hidden_;
};

} // namespace

void trace_uses(Unit& unit) { Tracer(unit).run(); }

} // namespace glisk::source
