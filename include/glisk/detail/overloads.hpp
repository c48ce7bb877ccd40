#pragma once

// Decides at compile time which GLSL overload some operands select.
//
// A signature such as "fd g(gG)" gives the scalar types that are allowed, the result and the parameters. Further
// overloads follow a '|'. The operands settle one scalar type T and one size N:
//
//   g  T of size N            G  the same, or T alone if every G is a scalar     v  as g, with N of 2 or more
//   s  T alone                2, 3, 4  T of that size                            h  any integer, alone or of size N
//   m  a matrix of T          q  a square one                                    c  T alone or of the widest shape
//   w  T of the widest shape  B, I, U, F  bool, int, uint, float of size N       b, i, u, d  a bool, int, uint, double
//   P  uvec2                  &  the parameter before it is written
//
// Only for results: t is the transpose, o the outer product, and x the product of linear algebra.

#include <glisk/detail/tracer.hpp>

namespace glisk::tracer {

/// The type of an argument. A plain number on the host follows its traced neighbours, as a GLSL literal would.
struct Operand {
    Shape shape;
    bool is_literal = false;
};

/// The type that GLSL has for a C++ one: small integers widen, and one of 64 bits is its low and high word.
constexpr Shape glsl_shape(Shape shape) {
    switch (shape.scalar) {
    case Scalar::int8:
    case Scalar::int16: return {Scalar::int32, shape.rows, shape.columns};
    case Scalar::byte:
    case Scalar::uint8:
    case Scalar::uint16: return {Scalar::uint32, shape.rows, shape.columns};
    case Scalar::int64:
    case Scalar::uint64: return {Scalar::uint32, 2 * shape.rows, shape.columns};
    default: return shape;
    }
}

constexpr Scalar scalar_lettered(char letter) {
    switch (letter) {
    case 'b':
    case 'B': return Scalar::boolean;
    case 'i':
    case 'I': return Scalar::int32;
    case 'u':
    case 'U': return Scalar::uint32;
    case 'f':
    case 'F': return Scalar::float32;
    case 'd': return Scalar::float64;
    default: return Scalar::none;
    }
}

/// GLSL's implicit conversions: int to uint to float to double.
constexpr bool widens(Scalar from, Scalar to) { return from == to || (from != Scalar::boolean && from < to); }

constexpr bool converts(Operand from, Shape to) {
    return widens(from.shape.scalar, to.scalar) && from.shape.rows == to.rows && from.shape.columns == to.columns;
}

constexpr Shape parameter_shape(char letter, Shape own, Shape widest, bool keeps_scalars) {
    const Scalar scalar = widest.scalar;
    const bool is_alone = own.components() == 1;
    switch (letter) {
    case 'g': return {scalar, widest.rows};
    case 'G': return {scalar, keeps_scalars ? 1 : widest.rows};
    case 'v': return widest.rows > 1 ? Shape{scalar, widest.rows} : Shape{};
    case 's': return {scalar};
    case '2':
    case '3':
    case '4': return {scalar, letter - '0'};
    case 'h': return {own.scalar == Scalar::uint32 ? own.scalar : Scalar::int32, is_alone ? 1 : widest.rows};
    case 'm': return widest.columns > 1 ? widest : Shape{};
    case 'q': return widest.columns > 1 && widest.columns == widest.rows ? widest : Shape{};
    case 'c': return is_alone ? Shape{scalar} : widest;
    case 'w': return widest;
    case 'P': return {Scalar::uint32, 2};
    case 't': return {scalar, widest.columns, widest.rows};
    default: return {scalar_lettered(letter), letter < 'a' ? widest.rows : 1};
    }
}

constexpr Overload resolve_product(char result, Scalar scalar, Shape left, Shape right) {
    left.scalar = right.scalar = scalar;
    if (left.rows == 1 || right.rows == 1) return {};
    if (result == 'o') return {left.columns == 1 && right.columns == 1, {scalar, left.rows, right.rows}, {left, right}};
    if (left.columns == 1)
        return {right.columns > 1 && left.rows == right.rows, {scalar, right.columns}, {left, right}};
    return {left.columns == right.rows, {scalar, left.rows, right.columns}, {left, right}};
}

constexpr Overload resolve_one(const char* signature, const Operand* operands, std::size_t count) {
    const char* result = signature;
    while (*result++ != ' ') {
    }
    Overload overload;
    char letters[4]{};
    std::size_t parameters = 0;
    for (const char* at = result + 2; *at != ')'; ++at) {
        if (*at == '&') {
            overload.outputs |= 1U << (parameters - 1);
        } else {
            letters[parameters++] = *at;
        }
    }
    if (parameters != count) return {};

    Shape widest;
    bool keeps_scalars = true;
    for (std::size_t i = 0; i < count; ++i) {
        const Shape shape = operands[i].shape;
        const bool is_generic = scalar_lettered(letters[i]) == Scalar::none && letters[i] != 'h' && letters[i] != 'P';
        if (is_generic && shape.scalar > widest.scalar) widest.scalar = shape.scalar;
        if (shape.components() > widest.components()) widest = {widest.scalar, shape.rows, shape.columns};
        if (letters[i] == 'G' && shape.components() > 1) keeps_scalars = false;
    }
    const char* allowed = signature;
    while (*allowed != ' ' && !widens(widest.scalar, scalar_lettered(*allowed))) ++allowed;
    if (*allowed == ' ') return {};
    widest.scalar = scalar_lettered(*allowed);
    if (*result == 'x' || *result == 'o')
        return resolve_product(*result, widest.scalar, operands[0].shape, operands[1].shape);

    for (std::size_t i = 0; i < count; ++i) {
        const Shape own = operands[i].shape;
        const Shape to = overload.parameters[i] = parameter_shape(letters[i], own, widest, keeps_scalars);
        const bool spreads = own.components() == 1 && to.columns == 1 && widens(own.scalar, to.scalar);
        if ((overload.outputs >> i & 1U) != 0 ? own != to : !spreads && !converts(operands[i], to)) return {};
    }
    overload.exists = true;
    if (*result != '-') overload.result = parameter_shape(*result, widest, widest, false);
    return overload;
}

constexpr Overload resolve(const char* signatures, std::initializer_list<Operand> operands) {
    for (const char* at = signatures;; ++at) {
        const Overload overload = resolve_one(at, operands.begin(), operands.size());
        while (*at != '|' && *at != '\0') ++at;
        if (overload.exists || *at == '\0') return overload;
    }
}

} // namespace glisk::tracer
