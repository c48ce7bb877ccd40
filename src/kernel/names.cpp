#include "kernel/names.hpp"

#include "kernel/trace.hpp"
#include "kernel/types.hpp"

#include <algorithm>

namespace glisk::tracer {
namespace {

// GLSL 4.60, section 3.6, apart from the families of types below; then the functions that we or glisk's helpers call.
constexpr std::string_view reserved_words =
    "active asm atomic_uint attribute break buffer case cast centroid class coherent common const continue default "
    "discard do else enum extern external false filter fixed flat for goto half highp if in inline inout input "
    "interface invariant layout long lowp main mediump namespace noinline noperspective out output packed partition "
    "patch precise precision public readonly resource restrict return row_major sample shared short sizeof smooth "
    "static struct subroutine superp switch template this true typedef uniform union unsigned using varying void "
    "volatile while writeonly "
    "all atomicAdd atomicAnd atomicCompSwap atomicExchange atomicMax atomicMin atomicOr atomicXor bitfieldExtract "
    "floatBitsToUint imageLoad imageStore lessThan max min packDouble2x32 uintBitsToFloat unpackDouble2x32";

bool is_opaque_type(std::string_view name) {
    for (const std::string_view family : {"sampler", "isampler", "usampler", "image", "iimage", "uimage", "texture"}) {
        if (!name.starts_with(family)) continue;
        for (const std::string_view kind : {"1D", "2D", "3D", "Cube", "Buffer"})
            if (name.substr(family.size()).starts_with(kind)) return true;
    }
    return name == "sampler" || (name.size() == 5 && (name.starts_with("hvec") || name.starts_with("fvec")));
}

bool is_reserved(std::string_view name) {
    static const auto words = [] {
        std::unordered_set<std::string_view> all;
        for (std::size_t at = 0, end = 0; at < reserved_words.size(); at = end + 1) {
            end = std::min(reserved_words.find(' ', at), reserved_words.size());
            all.insert(reserved_words.substr(at, end - at));
        }
        return all;
    }();
    return name.size() > 1 && (words.contains(name) || is_opaque_type(name) || shape_named(name) != nullptr);
}

template <class IsTaken> std::string first_free(std::string_view wanted, std::size_t taken, const IsTaken& is_taken) {
    std::string name = legal_name(wanted);
    if (!is_taken(name)) return name;
    const std::string stem = name.back() <= '9' ? name + '_' : name;
    // Past a few, counting on from the number of names keeps many of one name from taking quadratic time.
    constexpr std::size_t tried_in_turn = 16;
    for (std::size_t number = 2;; number = number == tried_in_turn ? std::max(taken, number + 1) : number + 1) {
        std::string numbered = legal_name(stem + std::to_string(number));
        if (!is_taken(numbered)) return numbered;
    }
}

} // namespace

void require_identifier(std::string_view name, std::string_view what) {
    const auto is_digit = [](char c) { return c >= '0' && c <= '9'; };
    const auto is_word = [&](char c) { return is_digit(c) || c == '_' || ((c | 32) >= 'a' && (c | 32) <= 'z'); };
    if (name.empty() || is_digit(name.front()) || !std::all_of(name.begin(), name.end(), is_word))
        refuse('\'', name, "' cannot name ", what, "; use ASCII letters, digits and underscores, and no digit first");
}

std::string legal_name(std::string_view name) {
    std::string legal(name.starts_with("gl_") || name.starts_with("GL_") ? "my_" : "");
    for (const char c : name)
        if (c != '_' || !legal.ends_with('_')) legal += c;
    return is_reserved(legal) ? legal + '_' : legal;
}

std::string Names::global(std::string_view wanted) {
    const auto is_taken = [&](const std::string& name) { return globals_.contains(name) || locals_.contains(name); };
    return *globals_.insert(first_free(wanted, globals_.size(), is_taken)).first;
}

std::string Names::Locals::add(std::string_view wanted) {
    const auto is_taken = [&](const std::string& name) {
        return shader_.globals_.contains(name) || taken_.contains(name);
    };
    std::string name = wanted.empty() ? "" : first_free(wanted, taken_.size(), is_taken);
    while (name.empty() || is_taken(name)) name = 'v' + std::to_string(numbered_++);
    taken_.insert(name);
    shader_.locals_.insert(name);
    return visible_.emplace_back(std::move(name));
}

void Names::Locals::release(std::size_t mark) {
    for (; visible_.size() > mark; visible_.pop_back()) taken_.erase(visible_.back());
}

} // namespace glisk::tracer
