// Checked mode. Each access becomes an expression that evaluates its indices once, and touches memory only if they are
// in range. `a[i] += x` turns into
//
//     (index = i, ok = glisk_in_range(site, index, a.length()), value = ok ? a[index] : 0, value += x,
//      ok && (a[index] = value, true), value)
//
// All else is evaluated whether or not it is, since it may hold a barrier(). Only commas order the steps: NVIDIA 580
// runs the assignments among a call's arguments before the calls among them.

#include "source/callee.hpp"
#include "source/lexer.hpp"
#include "source/line_marks.hpp"
#include "source/shared_memory.hpp"

namespace glisk::source {
namespace {

using detail::concat;

constexpr std::size_t longest_subject = 80;

/// What an image function takes after the image.
struct ImageShape {
    std::size_t axes;
    std::string size; ///< An ivec3.
};

ImageShape image_shape(std::string_view shape, const std::string& image) {
    const std::string size = "imageSize(" + image + ')';
    if (shape == "Cube") return {3, "ivec3(" + size + ", 6)"};
    if (shape == "CubeArray") return {3, size + " * ivec3(1, 1, 6)"};
    const std::size_t axes =
        (shape == "Buffer" ? 1U : static_cast<std::size_t>(shape.front() - '0')) + (shape.ends_with("Array") ? 1U : 0U);
    return {axes, concat("ivec3(", size, axes == 1 ? ", 1, 1)" : axes == 2 ? ", 1)" : ")")};
}

class Checker {
public:
    explicit Checker(Unit& unit) : unit_(unit), syntax_(unit.syntax), accesses_(unit), races_(unit, accesses_) {}

    void run() {
        poison_shared_memory(unit_, accesses_);
        // Backwards, so that of two assignments that end at one token, the inner closes first.
        for (auto access = accesses_.all.rbegin(); access != accesses_.all.rend(); ++access) rewrite(*access);
        for (std::size_t i = 0; i < syntax_.size(); ++i)
            if (syntax_[i] == element_check_name && unit_.calls_built_in(i) && syntax_[i + 3] == ",")
                unit_.edits.replace({i + 2, i + 3}, add_site(unit_, {Site::Kind::index, syntax_[i].where,
                                                                     std::string(syntax_[i + 2].text)}));
        for (const auto& [name, outputs] : outputs_) rewrite_call(name, outputs);
    }

private:
    /// An access whose indices have been evaluated.
    struct Place {
        const Access& access;
        std::string text;
        std::vector<std::string> indices{}; ///< For each step.
        std::string is_valid = "true";
    };

    std::string temporary_at(std::size_t home, std::string_view type) {
        std::string name = concat("glisk_t", ++temporaries_);
        // NVIDIA 580 miscompiles a loop that carries an undefined value.
        unit_.edits.prepend(home, concat(type, ' ', name, numeric_type({type}) ? concat(" = ", type, "(0); ") : "; "));
        return name;
    }

    static std::size_t start_of(const Item& owner) {
        return owner.body.empty() ? owner.tokens.begin : owner.body.begin + 1;
    }

    std::string temporary(const Access& access, std::string_view type) {
        const bool may_be_local_type = access.variable->home != 0 && !numeric_type({type});
        return temporary_at(may_be_local_type ? access.variable->home : start_of(*access.owner), type);
    }

    [[nodiscard]] bool needs_rewrite(const Access& access) const {
        const auto is_checked = [](const Step& step) { return step.is_checked; };
        return std::any_of(access.steps.begin(), access.steps.end(), is_checked) || races_.watches(access);
    }

    [[nodiscard]] std::optional<std::string> type_of(const Access& access) const {
        return access.type ? accesses_.types.variable_type(*access.type) : std::nullopt;
    }

    [[nodiscard]] std::string step_text(const Step& step, const std::string& index) const {
        return step.is_index ? '[' + index + ']' : concat('.', syntax_[step.tokens.begin].text);
    }

    [[nodiscard]] std::string subject(const Access& access, std::size_t steps) const {
        std::string text(access.variable->name);
        for (const Step& step : std::span(access.steps).first(steps))
            text += step_text(step, spell(syntax_[step.tokens]));
        return text.size() > longest_subject ? text.substr(0, longest_subject) + "..." : text;
    }

    /// The arguments of a check that follow the index. `whole` is what the step indexes.
    [[nodiscard]] static std::string length_of(const Step& step, const std::string& whole) {
        const std::optional<NumericType> numeric = numeric_type(step.of);
        return numeric ? std::to_string(numeric->columns > 1 ? numeric->columns : numeric->rows) : whole + ".length()";
    }

    std::string index_site(const Access& access, std::size_t step) {
        return add_site(unit_,
                        {Site::Kind::index, syntax_[access.steps[step].tokens.begin - 1].where, subject(access, step)});
    }

    /// Opens a parenthesis, and evaluates and checks the indices. A comma follows.
    Place evaluate_indices(const Access& access, Splice& splice) {
        Place place{access, std::string(access.variable->name)};
        std::string checks;
        splice << "(";
        for (std::size_t i = 0; i < access.steps.size(); ++i) {
            const Step& step = access.steps[i];
            const std::string& index =
                place.indices.emplace_back(step.is_checked ? temporary(access, "int") : spell(syntax_[step.tokens]));
            if (step.is_checked) {
                splice << index << " = glisk_index((" << step.tokens << ")), ";
                checks += concat(checks.empty() ? "" : " && ", "glisk_in_range(", index_site(access, i), ", ", index,
                                 ", ", length_of(step, place.text), ')');
            }
            place.text += step_text(step, index);
        }
        if (checks.empty()) return place;
        place.is_valid = temporary(access, "bool");
        splice << place.is_valid << " = " << checks << ", ";
        return place;
    }

    std::string load(const Place& place, const std::string& type) {
        std::string value = concat('(', races_.notes(place.access, Site::Kind::read, place.indices), place.text, ')');
        if (place.is_valid == "true") return value;
        return concat('(', place.is_valid, " ? ", value, " : ",
                      numeric_type({type}) ? type + "(0)" : temporary(place.access, type), ')');
    }

    [[nodiscard]] std::string store(const Place& place, const std::string& value) const {
        return concat(place.is_valid, " && (", races_.notes(place.access, Site::Kind::write, place.indices, value),
                      place.text, " = ", value, ", true)");
    }

    void rewrite(const Access& access) {
        using Use = Access::Use;
        if (access.use == Use::image && !access.type.value().name.contains("64")) return rewrite_image(access);
        if (access.use == Use::out || access.use == Use::inout) return outputs_[access.call].push_back(&access);
        if (access.steps.empty() && !type_of(access)) handles_.insert(access.tokens.begin);
        if (!needs_rewrite(access)) return;
        if (access.use == Use::atomic) return rewrite_atomic(access);
        const std::optional<std::string> type = type_of(access);
        if (!type) return replace_bad_indices(access);
        if (access.use == Use::assign) return rewrite_assignment(access, *type);
        if (access.use != Use::read) return rewrite_increment(access, *type);
        Splice splice(unit_.edits, access.tokens);
        splice.finish(load(evaluate_indices(access, splice), *type) + ')');
    }

    [[nodiscard]] std::size_t end_of_operand(std::size_t at) const {
        for (int choices = 0; at < syntax_.size() && syntax_.partner(at) >= at; at = syntax_.partner(at) + 1) {
            if (syntax_[at] == ";" || (choices == 0 && (syntax_[at] == "," || syntax_[at] == ":"))) break;
            choices += syntax_[at] == "?" ? 1 : syntax_[at] == ":" ? -1 : 0;
        }
        return at;
    }

    void rewrite_assignment(const Access& access, const std::string& type) {
        const std::string_view symbol = syntax_[access.tokens.end].text;
        Splice splice(unit_.edits, {access.tokens.begin, access.tokens.end + 1});
        const Place place = evaluate_indices(access, splice);
        const std::string value = temporary(access, type);
        if (symbol != "=") splice << value << " = " << load(place, type) << ", ";
        splice.finish(concat(value, ' ', symbol));
        unit_.edits.insert(end_of_operand(access.tokens.end + 1), concat(", ", store(place, value), ", ", value, ')'));
    }

    void rewrite_increment(const Access& access, const std::string& type) {
        const bool is_before = access.use == Access::Use::pre_increment;
        const auto [begin, end] = access.tokens;
        const std::string_view symbol = syntax_[is_before ? begin - 1 : end].text;
        Splice splice(unit_.edits, is_before ? Range{begin - 1, end} : Range{begin, end + 1});
        const Place place = evaluate_indices(access, splice);
        const std::string value = temporary(access, type);
        const std::string result = temporary(access, type);
        splice.finish(concat(value, " = ", load(place, type), ", ", result, " = ", is_before ? symbol : "", value,
                             is_before ? "" : symbol, ", ", store(place, value), ", ", result, ')'));
    }

    /// Evaluates the arguments that follow the access, and returns them, each after a comma.
    std::string evaluate_operands(const Access& access, Splice& splice, std::span<const std::string> types,
                                  std::string* first = nullptr) {
        const std::vector<Range> arguments = syntax_.list(access.call + 1);
        std::string operands;
        for (std::size_t i = 1; i < arguments.size(); ++i) {
            const std::string operand = temporary(access, types[std::min(i, types.size()) - 1]);
            splice << operand << " = " << arguments[i] << ", ";
            operands += ", " + operand;
            if (i == 1 && first != nullptr) *first = operand;
        }
        return operands;
    }

    [[nodiscard]] Range call_tokens(const Access& access) const {
        return {access.call, syntax_.partner(access.call + 1) + 1};
    }

    void rewrite_atomic(const Access& access) {
        const std::string_view own_type = access.type.value().name;
        const std::string type(own_type == "atomic_uint" ? "uint" : own_type);
        const std::string function = unit_.edits.text_of(access.call);
        Splice splice(unit_.edits, call_tokens(access));
        const Place place = evaluate_indices(access, splice);
        const std::string operands = evaluate_operands(access, splice, {&type, 1});
        splice.finish(concat(place.is_valid, " ? (", races_.notes(access, Site::Kind::update, place.indices), function,
                             '(', place.text, operands, ")) : ", type, "(0))"));
    }

    void rewrite_image(const Access& access) {
        const std::string_view function = syntax_[access.call].text;
        const std::string_view image_type = access.type.value().name;
        const std::string_view shape = opaque_shape(image_type, "image").value();
        const std::string_view prefix = image_type.substr(0, image_type.find("image"));
        const bool is_store = function == "imageStore";
        const std::string value_type = is_store         ? concat(prefix, "vec4")
                                       : prefix.empty() ? "float"
                                       : prefix == "i"  ? "int"
                                                        : "uint";

        Splice splice(unit_.edits, call_tokens(access));
        const Place place = evaluate_indices(access, splice);
        const auto [axes, size] = image_shape(shape, place.text);
        std::vector<std::string> types{axes == 1 ? "int" : concat("ivec", axes), value_type};
        if (shape.contains("MS")) types.insert(types.begin() + 1, "int");
        std::string texel;
        const std::string operands = evaluate_operands(access, splice, types, &texel);
        const std::string call = concat(function, '(', place.text, operands, ')');

        Site site{Site::Kind::texel, syntax_[access.call].where, subject(access, access.steps.size())};
        site.axes = axes;
        splice << place.is_valid << " && glisk_in_image(" << add_site(unit_, std::move(site)) << ", ivec3(" << texel
               << (axes == 1   ? ", 0, 0), "
                   : axes == 2 ? ", 0), "
                               : "), ")
               << size << ")";
        splice.finish(is_store ? " && (" + call + ", true))" : concat(" ? ", call, " : ", value_type, "(0))"));
    }

    /// Whether the argument only names a sampler, an image or the like, and so can be evaluated at any time.
    [[nodiscard]] bool is_handle(Range argument) const {
        return argument.size() == 1 && handles_.contains(argument.begin);
    }

    [[nodiscard]] bool is_statement(std::size_t name) const {
        return syntax_[syntax_.partner(name + 1) + 1] == ";" &&
               is_one_of(syntax_[name - 1].text, {";", "{", "}", ")", "else", "do"});
    }

    // Each output goes through a variable. The arguments before the last one do too, to keep their order:
    // `f(x, a[i], y)` turns into `(first = x, index = i, value = a[index], result = f(first, value, y), a[index] =
    // value, result)`.
    void rewrite_call(std::size_t name, std::span<const Access* const> accesses) {
        if (std::none_of(accesses.begin(), accesses.end(),
                         [&](const Access* output) { return needs_rewrite(*output); }))
            return;
        const std::vector<Range> arguments = syntax_.list(name + 1);
        std::vector<const Access*> outputs(arguments.size());
        std::size_t count = 0;
        for (const Access* access : accesses) {
            const auto place =
                std::partition_point(arguments.begin(), arguments.end(),
                                     [&](Range argument) { return argument.begin < access->tokens.begin; }) -
                arguments.begin();
            if (type_of(*access)) outputs.at(std::size_t(place)) = access;
            count = std::max(count, std::size_t(place) + 1);
        }
        CalleeTypes callee = callee_types(unit_, accesses_.types, name, outputs);
        if (is_statement(name)) callee.result = "void";

        bool is_possible = callee.result && outputs[count - 1] != nullptr;
        for (std::size_t i = 0; i < count; ++i)
            is_possible = is_possible && (outputs[i] != nullptr || callee.inputs[i] || is_handle(arguments[i]));
        if (is_possible) return pass_through_variables(name, std::span(outputs).first(count), callee);
        for (const Access* access : accesses) replace_bad_indices(*access);
    }

    void pass_through_variables(std::size_t name, std::span<const Access* const> outputs, const CalleeTypes& callee) {
        const std::vector<Range> arguments = syntax_.list(name + 1);
        const std::size_t home = start_of(*outputs.back()->owner);
        std::string call = unit_.edits.text_of(name);
        std::string stores;
        Splice splice(unit_.edits, {name, arguments[outputs.size() - 1].end});
        splice << "(";
        for (std::size_t i = 0; i < outputs.size(); ++i) {
            std::string value = unit_.edits.text_of(arguments[i].begin);
            if (const Access* output = outputs[i]) {
                const std::string type = type_of(*output).value();
                const Place place = evaluate_indices(*output, splice);
                value = temporary(*output, type);
                if (output->use == Access::Use::inout) splice << value << " = " << load(place, type) << ", ";
                splice << "0), ";
                stores += ", " + store(place, value);
            } else if (const std::optional<std::string>& type = callee.inputs[i]) {
                value = temporary_at(home, *type);
                splice << value << " = " << arguments[i] << ", ";
            }
            call += (i == 0 ? "(" : ", ") + value;
        }
        const std::string result = callee.result == "void" ? "" : temporary_at(home, callee.result.value());
        splice.finish(result.empty() ? call : concat(result, " = ", call));
        const std::size_t close = syntax_.partner(name + 1);
        unit_.edits.replace({close, close + 1}, concat(')', stores, result.empty() ? "" : ", ", result, ')'));
    }

    // For what cannot go through a variable, such as a sampler: reports the index, and uses the first element.
    void replace_bad_indices(const Access& access) {
        std::string whole(access.variable->name);
        for (std::size_t i = 0; i < access.steps.size(); ++i) {
            const Step& step = access.steps[i];
            if (step.is_checked && ValueTypes::element(step.of)) {
                Splice splice(unit_.edits, {step.tokens.begin - 1, step.tokens.end + 1});
                splice << "[glisk_safe_index(glisk_index((" << step.tokens;
                splice.finish(concat(")), ", index_site(access, i), ", ", length_of(step, whole), ")]"));
            }
            whole += step_text(step, step.is_checked ? "0" : spell(syntax_[step.tokens]));
        }
    }

    Unit& unit_;
    const Syntax& syntax_;
    const Accesses accesses_;
    const RaceWatch races_;
    std::size_t temporaries_ = 0;
    std::map<std::size_t, std::vector<const Access*>> outputs_; ///< By the index of the function's name.
    std::set<std::size_t> handles_;
};

} // namespace

void add_checks(Unit& unit) {
    if (unit.request.checks.bounds) Checker(unit).run();
}

} // namespace glisk::source
