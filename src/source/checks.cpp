// Checked mode. Each access becomes an expression that evaluates its indices once, and touches memory only if they are
// in range. `a[i] += x` turns into
//
//     (index = i, ok = glisk_in_range(site, index, a.length()), value = ok ? a[index] : 0, value += x,
//      ok && (a[index] = value, true), value)
//
// All else is evaluated whether or not it is, since it may hold a barrier().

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
        for (const auto& [name, call] : calls_) store_outputs(name, call);
        for (const auto& [type, owner] : result_types_)
            unit_.edits.insert_line(
                owner->tokens.begin,
                concat(type, " glisk_result(", type, " glisk_value, bool glisk_stored) { return glisk_value; }"));
    }

private:
    /// An access whose indices have been evaluated.
    struct Place {
        const Access& access;
        std::string text;
        std::vector<std::string> indices{}; ///< For each step.
        std::string is_valid = "true";
    };

    /// A call that has accesses among its outputs.
    struct Call {
        const Item* owner = nullptr;
        std::vector<std::string> stores;
    };

    std::string temporary(const Access& access, std::string_view type) {
        std::string name = concat("glisk_t", ++temporaries_);
        const Item& owner = *access.owner;
        const std::size_t usual_home = owner.body.empty() ? owner.tokens.begin : owner.body.begin + 1;
        const bool may_be_local_type = access.variable->home != 0 && !numeric_type({type});
        const std::size_t home = may_be_local_type ? access.variable->home : usual_home;
        unit_.edits.prepend(home, concat(type, ' ', name, "; "));
        return name;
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
        if (access.use == Use::image && !contains(access.type.value().name, "64")) return rewrite_image(access);
        const auto is_checked = [](const Step& step) { return step.is_checked; };
        if (std::none_of(access.steps.begin(), access.steps.end(), is_checked) && !races_.watches(access)) return;
        if (access.use == Use::atomic) return rewrite_atomic(access);
        const std::optional<std::string> type =
            access.type ? accesses_.types.variable_type(*access.type) : std::nullopt;
        if (!type) return replace_bad_indices(access);
        if (access.use == Use::assign) return rewrite_assignment(access, *type);
        if (access.use == Use::out || access.use == Use::inout) return rewrite_output(access, *type);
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
        if (contains(shape, "MS")) types.insert(types.begin() + 1, "int");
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

    // Whether evaluating the access before the call's earlier arguments could not change any of them.
    [[nodiscard]] bool may_go_first(const Access& access) const {
        for (std::size_t i = access.call + 2; access.tokens.begin != access.call + 2 && i < access.tokens.end; ++i) {
            const std::string_view text = syntax_[i].text;
            if (text == "++" || text == "--" || text.ends_with('=') || text.find("tomic") != std::string_view::npos ||
                (syntax_.is_call(i) && unit_.functions.contains(text)))
                return false;
        }
        return true;
    }

    // The argument must stay assignable, so it becomes the one element of an array. The work goes before the call, or
    // where that would change the order of side effects, into the index; NVIDIA 580 reads the element before that runs.
    void rewrite_output(const Access& access, const std::string& type) {
        const std::size_t dimensions = std::min(type.find('['), type.size());
        const std::string box = temporary(access, type.substr(0, dimensions) + "[1]" + type.substr(dimensions));
        Splice splice(unit_.edits, access.tokens);
        const bool is_hoisted = may_go_first(access);
        if (!is_hoisted) splice << box << "[";
        const Place place = evaluate_indices(access, splice);
        if (access.use == Access::Use::inout) splice << box << "[0] = " << load(place, type) << ", ";
        splice.finish(is_hoisted ? "0), " : "0)]");
        if (is_hoisted) unit_.edits.hoist(access.tokens, access.call, box + "[0]");
        Call& call = calls_[access.call];
        call.owner = access.owner;
        call.stores.insert(call.stores.begin(), store(place, box + "[0]"));
    }

    [[nodiscard]] std::vector<std::string> possible_results(std::size_t name) const {
        std::vector<std::string> types;
        if (const auto overloads = unit_.functions.find(syntax_[name].text); overloads != unit_.functions.end()) {
            for (const Item* overload : overloads->second)
                if (overload->type != "void" && overload->members.size() == syntax_.list(name + 1).size())
                    types.push_back(spell(syntax_[overload->type_tokens]));
        } else if (!syntax_[name].text.ends_with("mulExtended")) {
            types = {"float", "vec2",  "vec3", "vec4",  "double", "dvec2",
                     "dvec3", "dvec4", "uint", "uvec2", "uvec3",  "uvec4"};
        }
        return types;
    }

    // glisk_result keeps the call's value across the stores, and overloading finds its type for us.
    void store_outputs(std::size_t name, const Call& call) {
        const std::size_t close = syntax_.partner(name + 1);
        const bool is_statement =
            syntax_[close + 1] == ";" && is_one_of(syntax_[name - 1].text, {";", "{", "}", ")", "else", "do"});
        const std::vector<std::string> results = is_statement ? std::vector<std::string>() : possible_results(name);
        for (const std::string& type : results) result_types_.try_emplace(type, call.owner);
        std::string stores;
        for (const std::string& text : call.stores) stores += (stores.empty() ? "" : ", ") + text;
        unit_.edits.insert(name, "(");
        unit_.edits.replace({name, name + 1}, concat(results.empty() ? "(" : "glisk_result(", syntax_[name].text));
        unit_.edits.replace({close, close + 1}, "), (" + stores + ")))");
    }

    // No variable can hold a sampler, so the best that can be done is to report the index and use the first.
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
    std::map<std::size_t, Call> calls_;               ///< By the index of the function's name.
    std::map<std::string, const Item*> result_types_; ///< With the first item that needs each.
};

} // namespace

void add_checks(Unit& unit) {
    if (unit.request.checks.bounds) Checker(unit).run();
}

} // namespace glisk::source
