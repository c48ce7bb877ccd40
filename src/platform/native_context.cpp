#include "platform/native_context.hpp"

namespace glisk::platform {
namespace {

// The context of ours that this thread was left with. Any other that is current is foreign.
thread_local ContextHandle resting;

} // namespace

// GLX and EGL cannot both be current on one thread.
ContextHandle make_way_for(const WindowSystem& system) {
    if (resting.system == nullptr || resting.system == &system) return {};
    if (resting.system->current_id() != resting.context) return {};
    resting.system->release_current();
    return resting;
}

void Displaced::give_back() const {
    if (previous.context == nullptr) return;
    if (previous.system != entered) entered->release_current();
    (void)previous.system->make_current(previous);
}

NativeContext::~NativeContext() {
    if (handle_.system->current_id() == handle_.context) handle_.system->release_current();
    if (resting.context == handle_.context) resting = {};
    handle_.system->destroy(handle_);
}

std::optional<Displaced> NativeContext::make_current(Keep keep) const {
    if (handle_.system->current_id() == handle_.context) return Displaced{};
    Displaced displaced{handle_.system->current(), handle_.system};
    if (displaced.previous.context == nullptr) displaced.previous = make_way_for(*handle_.system);
    if (!handle_.system->make_current(handle_)) {
        displaced.give_back();
        return std::nullopt;
    }
    if (keep == Keep::foreign && displaced.previous.context == resting.context) displaced.previous = {};
    if (displaced.previous.context == nullptr) resting = handle_;
    return displaced;
}

} // namespace glisk::platform
