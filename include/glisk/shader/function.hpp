#pragma once

#include <glisk/detail/signature.hpp>

#include <string>

namespace glisk::shader {

template <class Signature> class Function;

/// A C++ callable that prints as a GLSL function, where a plain one would be inlined at each call. GLISK_RETURN leaves
/// it, and a reference parameter is `inout`. It may be made outside any kernel, and called in many.
template <class R, class... P> class Function<R(P...)> {
public:
    template <class F>
    Function(std::string name, F callable)
        : name_(std::move(name)), callable_(std::make_shared<const F>(std::move(callable))),
          run_(&tracer::Caller<F, P...>::run), is_constant_(tracer::IsPlainData<F>),
          refers_to_host_(tracer::RefersToHost<F> && !tracer::is_tracing()) {}

    template <class... T>
        requires(sizeof...(T) == sizeof...(P))
    auto operator()(T&&... arguments) const {
        const auto parameters = tracer::parameters_of<P...>();
        const tracer::Callee callee{
            name_, callable_, is_constant_, tracer::type_of<R>(), parameters, {callable_.get(), run_}, refers_to_host_};
        return tracer::returned<R>(tracer::call(callee, {tracer::argument_for<P>(std::forward<T>(arguments))...}));
    }

private:
    std::string name_;
    std::shared_ptr<const void> callable_;
    decltype(tracer::Body::run) run_;
    bool is_constant_;
    bool refers_to_host_;
};

template <class F> Function(std::string, F) -> Function<tracer::Signature<F>>;

} // namespace glisk::shader
