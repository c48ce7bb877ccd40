#include "source/expression.hpp"

#include <charconv>
#include <limits>

namespace glisk::source {
namespace {

int precedence(std::string_view op) {
    static constexpr std::pair<std::string_view, int> table[] = {
        {"||", 1}, {"^^", 2}, {"&&", 3}, {"|", 4},  {"^", 5},  {"&", 6},  {"==", 7}, {"!=", 7}, {"<", 8}, {">", 8},
        {"<=", 8}, {">=", 8}, {"<<", 9}, {">>", 9}, {"+", 10}, {"-", 10}, {"*", 11}, {"/", 11}, {"%", 11}};
    for (const auto& [name, level] : table)
        if (name == op) return level;
    return 0;
}

Integer truth(bool value) { return {value ? 1 : 0}; }
std::uint64_t bits(Integer a) { return static_cast<std::uint64_t>(a.value); }
bool less(Integer a, Integer b) { return a.is_unsigned || b.is_unsigned ? bits(a) < bits(b) : a.value < b.value; }

// With known values it computes as GLSL does, in 32 bits. Without, as the preprocessor does, in 64.
class Evaluator {
public:
    Evaluator(TokenSpan tokens, const KnownValues* known) : rest_(tokens), known_(known) {}

    Integer run() {
        const Integer result = conditional();
        if (!rest_.empty()) unexpected();
        return result;
    }

    [[nodiscard]] const std::string& problem() const { return problem_; }

private:
    Integer give_up(const std::string& why) {
        if (problem_.empty()) problem_ = why;
        rest_ = {};
        return {};
    }

    Integer unexpected() {
        return give_up(rest_.empty() ? "it ends too soon"
                                     : "'" + std::string(rest_.front().text) + "' is out of place");
    }

    std::string_view take() {
        const std::string_view text = rest_.front().text;
        rest_ = rest_.subspan(1);
        return text;
    }

    bool accept(std::string_view text) {
        if (rest_.empty() || rest_.front() != text) return false;
        take();
        return true;
    }

    void expect(std::string_view text) {
        if (!accept(text)) unexpected();
    }

    [[nodiscard]] Integer wrap(std::uint64_t value, bool is_unsigned) const {
        if (known_ == nullptr) return {static_cast<std::int64_t>(value), is_unsigned};
        if (is_unsigned) return {static_cast<std::uint32_t>(value), true};
        return {static_cast<std::int32_t>(value), false};
    }

    // Each cycle of the recursion passes through here. An operand that is not `used` may divide by zero.
    template <class Parse> Integer nested(bool used, Parse parse) {
        if (depth_ == max_nesting) return give_up("it is nested too deeply");
        ++depth_;
        unused_ += used ? 0 : 1;
        const Integer result = parse();
        unused_ -= used ? 0 : 1;
        --depth_;
        return result;
    }

    Integer operand(bool used = true) {
        return nested(used, [&] { return conditional(); });
    }

    Integer conditional() {
        const Integer condition = binary(1);
        if (!accept("?")) return condition;
        const Integer yes = operand(condition.value != 0);
        expect(":");
        const Integer no = operand(condition.value == 0);
        return wrap(bits(condition.value != 0 ? yes : no), yes.is_unsigned || no.is_unsigned);
    }

    Integer binary(int lowest) {
        Integer left = unary();
        while (!rest_.empty() && precedence(rest_.front().text) >= lowest) {
            const std::string_view op = take();
            const bool is_decided = (op == "&&" && left.value == 0) || (op == "||" && left.value != 0);
            left = apply(op, left, nested(!is_decided, [&] { return binary(precedence(op) + 1); }));
        }
        return left;
    }

    Integer apply(std::string_view op, Integer a, Integer b) {
        if (op == "||") return truth(a.value != 0 || b.value != 0);
        if (op == "&&") return truth(a.value != 0 && b.value != 0);
        if (op == "^^") return truth((a.value != 0) != (b.value != 0));
        if (op == "<<" || op == ">>") {
            if (bits(b) >= (known_ != nullptr ? 32 : 64)) return undefined("it shifts too far");
            if (op == "<<") return wrap(bits(a) << bits(b), a.is_unsigned);
            return a.is_unsigned ? wrap(bits(a) >> bits(b), true) : Integer{a.value >> b.value};
        }
        const bool is_unsigned = a.is_unsigned || b.is_unsigned;
        a = wrap(bits(a), is_unsigned);
        b = wrap(bits(b), is_unsigned);
        if (op == "==" || op == "!=") return truth((a.value == b.value) == (op == "=="));
        if (op == "<" || op == ">=") return truth(less(a, b) == (op == "<"));
        if (op == ">" || op == "<=") return truth(less(b, a) == (op == ">"));
        if (op == "|") return wrap(bits(a) | bits(b), is_unsigned);
        if (op == "^") return wrap(bits(a) ^ bits(b), is_unsigned);
        if (op == "&") return wrap(bits(a) & bits(b), is_unsigned);
        if (op == "+") return wrap(bits(a) + bits(b), is_unsigned);
        if (op == "-") return wrap(bits(a) - bits(b), is_unsigned);
        if (op == "*") return wrap(bits(a) * bits(b), is_unsigned);
        if (b.value == 0) return undefined("it divides by zero");
        if (is_unsigned) return wrap(op == "/" ? bits(a) / bits(b) : bits(a) % bits(b), true);
        if (b.value == -1) return wrap(op == "/" ? 0 - bits(a) : 0, false); // The lowest value would trap.
        return {op == "/" ? a.value / b.value : a.value % b.value};
    }

    Integer undefined(const std::string& why) { return unused_ > 0 ? Integer{} : give_up(why); }

    Integer unary() {
        if (rest_.empty()) return unexpected();
        if (rest_.front().kind == TokenKind::number) return number(take());
        if (rest_.front().is_identifier()) return named(take());
        if (accept("(")) {
            const Integer inner = operand();
            expect(")");
            return inner;
        }
        if (!is_one_of(rest_.front().text, {"+", "-", "~", "!"})) return unexpected();
        const std::string_view op = take();
        const Integer a = nested(true, [&] { return unary(); });
        if (op == "!") return truth(a.value == 0);
        return wrap(op == "-" ? 0 - bits(a) : op == "~" ? ~bits(a) : bits(a), a.is_unsigned);
    }

    Integer number(std::string_view text) {
        const bool is_hex = text.starts_with("0x") || text.starts_with("0X");
        const int base = is_hex ? 16 : text.starts_with('0') ? 8 : 10;
        std::uint64_t value = 0;
        const auto [end, error] =
            std::from_chars(text.data() + (is_hex ? 2 : 0), text.data() + text.size(), value, base);
        const std::string suffix = detail::lower_case(text.substr(static_cast<std::size_t>(end - text.data())));
        const bool is_wide = suffix == "l" || suffix == "ul" || value > std::numeric_limits<std::uint32_t>::max();
        if (error != std::errc{} || !is_one_of(suffix, {"", "u", "l", "ul"}) || (is_wide && known_ != nullptr))
            return give_up("'" + std::string(text) + "' is not an integer");
        return wrap(value, suffix.starts_with('u'));
    }

    Integer named(std::string_view name) {
        if (name == "true" || name == "false") return truth(name == "true");
        if (known_ == nullptr) return {};
        if (accept("(")) return call(name);
        std::string key(name);
        if (accept("[")) {
            key = element_name(name, operand().value);
            expect("]");
        } else if (accept(".") && !rest_.empty()) {
            const std::string_view field = take();
            const std::size_t at = std::string_view("xyzwrgbastpq").find(field);
            if (field.size() != 1 || at == std::string_view::npos) return unexpected();
            key = element_name(name, static_cast<std::int64_t>(at % 4));
        }
        const auto found = known_->find(key);
        return found != known_->end() ? found->second : unexpected();
    }

    Integer call(std::string_view name) {
        const Integer a = operand();
        if (accept(")")) {
            if (name == "int" || name == "uint") return wrap(bits(a), name == "uint");
            if (name == "bool") return truth(a.value != 0);
            return name == "abs" ? wrap(a.value < 0 ? 0 - bits(a) : bits(a), a.is_unsigned) : unexpected();
        }
        expect(",");
        const Integer b = operand();
        expect(")");
        if (name != "min" && name != "max") return unexpected();
        return wrap(bits(less(a, b) == (name == "min") ? a : b), a.is_unsigned || b.is_unsigned);
    }

    TokenSpan rest_;
    const KnownValues* known_;
    std::string problem_;
    std::size_t depth_ = 0;
    int unused_ = 0;
};

} // namespace

std::string element_name(std::string_view name, std::int64_t index) {
    return std::string(name) + '[' + std::to_string(index) + ']';
}

std::optional<Integer> evaluate_constant(TokenSpan tokens, const KnownValues& known) {
    Evaluator evaluator(tokens, &known);
    const Integer result = evaluator.run();
    if (!evaluator.problem().empty()) return std::nullopt;
    return result;
}

std::int64_t evaluate_directive(TokenSpan tokens, Location where, const Sources& sources) {
    Evaluator evaluator(tokens, nullptr);
    const Integer result = evaluator.run();
    if (!evaluator.problem().empty()) sources.fail(where, "cannot evaluate this expression: ", evaluator.problem());
    return result.value;
}

} // namespace glisk::source
