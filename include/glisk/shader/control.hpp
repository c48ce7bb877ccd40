#pragma once

// Control flow that runs on the GPU. Each macro is a C++ loop that runs its body once, to trace it.

#include <glisk/shader/value.hpp>

namespace glisk::tracer {

/// A traced statement that is being recorded. If it is destroyed before its end, a native jump has left it.
class Scope {
public:
    Scope(const Scope&) = delete;
    Scope& operator=(const Scope&) = delete;
    ~Scope();

    [[nodiscard]] bool is_open() const { return is_open_; }
    void close();

protected:
    Scope(const char* macro, const char* file, int line) : macro_(macro), file_(file), line_(line) {}

    const char* macro_;
    const char* file_;
    int line_;
    bool is_open_ = true;
};

/// Runs its body twice: for the `if`, and for the `else`.
class Branch : public Scope {
public:
    Branch(Ref condition, const char* file, int line);
    [[nodiscard]] bool is_then() const { return is_then_; }
    void next();

private:
    bool is_then_ = true;
};

class Loop : public Scope {
public:
    /// `start` is the text of what declares the counter, whose name it supplies.
    Loop(const char* macro, const char* start, const char* file, int line);
    bool enter_body(Ref condition);
    void enter_step();
};

class Switch : public Scope {
public:
    Switch(Ref selector, const char* file, int line);
};

class Case : public Scope {
public:
    /// No labels: the default.
    Case(Refs labels, const char* file, int line);
};

void break_out();
void continue_loop();
void return_value(Ref value = {});
template <class T> void return_value(const T& value) { return_value(ref(value)); }

template <class T> Ref condition(const T& value) {
    static_assert(is_implicit<T, shader::Bool>(), "a condition is a Bool: compare a number, or use any() or all()");
    return ref(value);
}

template <class... T> Case make_case(const char* file, int line, const T&... labels) {
    static_assert(((std::is_integral_v<T> || std::is_enum_v<T>) && ...),
                  "the label of a case is an integer on the host");
    return Case({ref(labels)...}, file, line);
}

} // namespace glisk::tracer

#define GLISK_DETAIL_PASTE(a, b) a##b
#define GLISK_DETAIL_SCOPE_NAME(number) GLISK_DETAIL_PASTE(glisk_scope_, number)
#define GLISK_DETAIL_NUMBERED(macro, ...) macro(GLISK_DETAIL_SCOPE_NAME(__COUNTER__), __VA_ARGS__)
#ifdef __clang__
// Its -Wpedantic warns of __COUNTER__ in the user's code.
#define GLISK_DETAIL_SCOPED(...)                                                                                       \
    _Pragma("clang diagnostic push") _Pragma("clang diagnostic ignored \"-Wc2y-extensions\"")                          \
        GLISK_DETAIL_NUMBERED(__VA_ARGS__) _Pragma("clang diagnostic pop")
#else
#define GLISK_DETAIL_SCOPED(...) GLISK_DETAIL_NUMBERED(__VA_ARGS__)
#endif

#define GLISK_DETAIL_IF(scope, ...)                                                                                    \
    for (::glisk::tracer::Branch scope(::glisk::tracer::condition(__VA_ARGS__), __FILE__, __LINE__); scope.is_open();  \
         scope.next())                                                                                                 \
        if (scope.is_then())
#define GLISK_DETAIL_LOOP(scope, macro, start, test, ...)                                                              \
    for (::glisk::tracer::Loop scope(macro, start, __FILE__, __LINE__);                                                \
         scope.is_open() && scope.enter_body(::glisk::tracer::condition(test));                                        \
         scope.enter_step(), static_cast<void>(__VA_ARGS__), scope.close())
#define GLISK_DETAIL_ONCE(scope, ...) for (auto scope = __VA_ARGS__; scope.is_open(); scope.close())

/// `GLISK_IF (a) { ... } else GLISK_IF (b) { ... } else { ... }`
#define GLISK_IF(...) GLISK_DETAIL_SCOPED(GLISK_DETAIL_IF, __VA_ARGS__)

/// `GLISK_WHILE (x < limit) { ... }`
#define GLISK_WHILE(...) GLISK_DETAIL_SCOPED(GLISK_DETAIL_LOOP, "GLISK_WHILE", "", (__VA_ARGS__), 0)

/// `GLISK_FOR (Int i = 0, i < n, ++i) { ... }`
#define GLISK_FOR(start, test, ...)                                                                                    \
    switch (start; 0)                                                                                                  \
    default: GLISK_DETAIL_SCOPED(GLISK_DETAIL_LOOP, "GLISK_FOR", #start, test, (__VA_ARGS__))

/// `GLISK_SWITCH (x) { GLISK_CASE (1, 2) { ... } GLISK_DEFAULT { ... } }`. No case falls through.
#define GLISK_SWITCH(...)                                                                                              \
    GLISK_DETAIL_SCOPED(GLISK_DETAIL_ONCE,                                                                             \
                        ::glisk::tracer::Switch(::glisk::tracer::index_ref(__VA_ARGS__), __FILE__, __LINE__))
#define GLISK_CASE(...)                                                                                                \
    GLISK_DETAIL_SCOPED(GLISK_DETAIL_ONCE, ::glisk::tracer::make_case(__FILE__, __LINE__, __VA_ARGS__))
#define GLISK_DEFAULT GLISK_DETAIL_SCOPED(GLISK_DETAIL_ONCE, ::glisk::tracer::make_case(__FILE__, __LINE__))

#define GLISK_BREAK ::glisk::tracer::break_out()
#define GLISK_CONTINUE ::glisk::tracer::continue_loop()
/// Leaves the kernel or the named function, with a value if that returns one.
#define GLISK_RETURN(...) ::glisk::tracer::return_value(__VA_ARGS__)
