#pragma once

#include <glisk/program.hpp>

namespace glisk {

/// A list of calls that is checked once and replayed as one Batch. Each step keeps the values that it was given.
class Sequence {
public:
    explicit Sequence(const Context& gpu) : gpu_(gpu) {}

    Sequence& dispatch(const Binding& binding, Extent threads) {
        return call([=] { binding.dispatch(threads); });
    }
    Sequence& dispatch_groups(const Binding& binding, Extent groups) {
        return call([=] { binding.dispatch_groups(groups); });
    }
    Sequence& dispatch_indirect(const Binding& binding, const detail::GpuWords& groups) {
        return call([=] { binding.dispatch_indirect(groups); });
    }
    Sequence& dispatch_indirect_threads(const Binding& binding, const detail::GpuWords& threads) {
        return call([=] { binding.dispatch_indirect_threads(threads); });
    }
    Sequence& dispatch(const Program& program, Extent threads, Arguments arguments = {}) {
        return dispatch(program.bind(arguments), threads);
    }

    template <class T> Sequence& fill(const View<T>& target, const View<T>::value_type& value) {
        return call([=] { target.fill(value); });
    }
    template <class From, class To> Sequence& copy(const View<From>& source, const View<To>& target) {
        return call([=] { glisk::copy(source, target); });
    }
    Sequence& copy(const ImageView& source, const ImageView& target) {
        return call([=] { glisk::copy(source, target); });
    }

    /// Any other glisk calls, such as an algorithm or a filter. It must make no GL calls of its own.
    Sequence& call(std::function<void()> step) {
        steps_.push_back(std::move(step));
        return *this;
    }

    [[nodiscard]] std::size_t size() const { return steps_.size(); }

    /// Runs the steps in order, `times` times over. If one throws, those before it have run. Does not wait.
    void run(std::size_t times = 1) const {
        const Batch batch(*gpu_);
        for (std::size_t i = 0; i < times; ++i)
            for (const std::function<void()>& step : steps_) step();
    }

private:
    ContextRef gpu_;
    std::vector<std::function<void()>> steps_;
};

} // namespace glisk
