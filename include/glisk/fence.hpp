#pragma once

#include <glisk/context.hpp>

namespace glisk {

/// Marks the work issued so far.
class Fence {
public:
    explicit Fence(const Context& gpu);
    Fence(Fence&& other) noexcept;
    Fence& operator=(Fence&& other) noexcept;
    ~Fence();

    /// Whether the GPU has done that work. Does not wait.
    [[nodiscard]] bool ready() const;
    void wait() const;

private:
    struct Core;
    [[nodiscard]] const Core& core() const;

    std::unique_ptr<Core> core_;
};

} // namespace glisk
