#include "source/words.hpp"

#include "source/token.hpp"

namespace glisk::source {

bool is_assignment(std::string_view op) {
    return is_one_of(op, {"=", "+=", "-=", "*=", "/=", "%=", "<<=", ">>=", "&=", "|=", "^=", "++", "--"});
}

bool leads_expression(std::string_view word) { return is_one_of(word, {"return", "else", "do", "case"}); }

bool cooperates(std::string_view function) {
    for (const std::string_view prefix : {"subgroup", "anyInvocation", "allInvocations"})
        if (function.starts_with(prefix)) return true;
    if (function.ends_with("NV"))
        return function.starts_with("shuffle") || function.starts_with("quadSwizzle") || function.contains("Thread");
    if (function.ends_with("AMD")) return function.contains("Invocation");
    return is_one_of(function,
                     {"barrier", "controlBarrier", "ballotARB", "readInvocationARB", "readFirstInvocationARB"});
}

bool built_in_writes(std::string_view function, std::size_t argument) {
    if (function.starts_with("atomic")) return argument == 0;
    if (is_one_of(function, {"modf", "frexp"})) return argument == 1;
    if (is_one_of(function, {"uaddCarry", "usubBorrow", "umulExtended", "imulExtended"})) return argument >= 2;
    return function.starts_with("sparse") || function.starts_with("coop");
}

} // namespace glisk::source
