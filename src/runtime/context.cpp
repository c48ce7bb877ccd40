#include "runtime/connect.hpp"
#include "support/text.hpp"

#include <glisk/program.hpp>

#include <list>
#include <unordered_map>

namespace glisk {

using detail::Access;
using detail::Call;
using detail::ContextCore;

namespace {

class ProgramCache {
public:
    explicit ProgramCache(const Context& /*gpu*/) {}

    std::shared_ptr<const Program> get(std::string_view key, const std::function<Program()>& make) {
        if (const auto found = index_.find(key); found != index_.end()) {
            recent_.splice(recent_.begin(), recent_, found->second);
            return recent_.front().program;
        }
        auto program = std::make_shared<const Program>(make());
        if (recent_.size() >= capacity) {
            index_.erase(recent_.back().key);
            recent_.pop_back();
        }
        recent_.push_front({std::string(key), program});
        index_.emplace(recent_.front().key, recent_.begin());
        return program;
    }

private:
    static constexpr std::size_t capacity = 512;

    struct Entry {
        std::string key;
        std::shared_ptr<const Program> program;
    };

    std::list<Entry> recent_;
    std::unordered_map<std::string_view, std::list<Entry>::iterator> index_;
};

} // namespace

ContextCore& Access::core(const Context& context) {
    if (!context.core_) detail::fail(Errc::destroyed, "this Context was moved from");
    return *context.core_;
}

Context::Context() : Context(ContextOptions{}) {}
Context::Context(const ContextOptions& options) : core_(detail::open_context(detail::with_environment(options))) {}
Context::Context(std::shared_ptr<ContextCore> core) : core_(std::move(core)) {}
Context::Context(Context&& other) noexcept = default;

Context Context::adopt_through(const std::function<void*(const char*)>& loader, const ContextOptions& options) {
    return Context(detail::adopt_context(loader, detail::with_environment(options)));
}

Context& Context::operator=(Context&& other) noexcept {
    Context taken(std::move(other));
    core_.swap(taken.core_);
    return *this;
}

// What a resource's context() returns owns nothing.
Context::~Context() {
    if (core_.use_count() > 0) core_->close();
}

const ContextInfo& Context::info() const { return Access::core(*this).info; }

const ContextOptions& Context::options() const { return Access::core(*this).options; }

Stats Context::stats() const {
    const ContextCore& core = Access::core(*this);
    Stats stats = core.stats;
    stats.gl_objects = core.object_count();
    stats.scratch_bytes = core.scratch.bytes();
    return stats;
}

void Context::barrier(Barrier uses) const {
    ContextCore& core = Access::core(*this);
    const Call call(core);
    core.issue_barrier(uses);
    core.state.restore();
    core.expect_foreign_calls();
}

void Context::finish() const {
    ContextCore& core = Access::core(*this);
    const Call call(core);
    core.finish();
}

void Context::abandon() const noexcept {
    if (core_) core_->abandon();
}

void* Context::gl_function(const char* name) const {
    ContextCore& core = Access::core(*this);
    const Call call(core);
    if (core.is_adopted)
        detail::fail(Errc::unsupported, "an adopted context's functions come from the host's own loader");
    return core.native()->function(name);
}

std::shared_ptr<const Program> Context::cached_program(std::string_view key,
                                                       const std::function<Program()>& make) const {
    return local<ProgramCache>().get(key, make);
}

void* Context::find_local(const std::type_info& type, std::shared_ptr<void> (*make)(const Context&)) const {
    return Access::core(*this).find_local(type, make);
}

void Context::release_scratch() const {
    ContextCore& core = Access::core(*this);
    const Call call(core);
    core.release_idle_memory();
}

ContextRef::ContextRef(const Context& gpu) : core_(Access::core(gpu).shared_from_this()) {}

Context& ContextRef::operator*() const {
    if (!core_) detail::fail(Errc::destroyed, "this object was moved from");
    return core_->facade();
}

Batch::Batch(const Context& gpu) : core_(Access::core(gpu).shared_from_this()) { core_->enter(); }
Batch::~Batch() { core_->leave(); }

} // namespace glisk
