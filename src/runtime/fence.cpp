#include <glisk/fence.hpp>

#include "runtime/context_core.hpp"
#include "support/text.hpp"

namespace glisk {

struct Fence::Core {
    std::shared_ptr<detail::ContextCore> context;
    detail::Sync sync;
};

Fence::Fence(const Context& gpu) {
    detail::ContextCore& context = detail::Access::core(gpu);
    const detail::Call call(context);
    core_ = std::make_unique<Core>(Core{context.shared_from_this(), context.make_fence()});
}

Fence::Fence(Fence&& other) noexcept = default;
Fence& Fence::operator=(Fence&& other) noexcept = default;
Fence::~Fence() = default;

const Fence::Core& Fence::core() const {
    if (!core_) detail::fail(Errc::destroyed, "this Fence was moved from");
    return *core_;
}

bool Fence::ready() const {
    const detail::Call call(*core().context);
    return core_->context->is_signalled(core_->sync);
}

void Fence::wait() const {
    const detail::Call call(*core().context);
    core_->context->wait_for(core_->sync);
}

} // namespace glisk
