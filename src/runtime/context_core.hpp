#pragma once

#include "gl/state.hpp"
#include "platform/host_context.hpp"
#include "platform/native_context.hpp"
#include "runtime/discard_watch.hpp"
#include "runtime/scratch_pool.hpp"
#include "runtime/staging.hpp"
#include "runtime/turns.hpp"

#include <glisk/context.hpp>

#include <thread>

namespace glisk::detail {

struct BufferObject;
struct TextureObject;

struct Access {
    /// Throws for a context that was moved from.
    static ContextCore& core(const Context& context);
    static Context wrap(std::shared_ptr<ContextCore> core) { return Context(std::move(core)); }
};

/// A current context of 4.3 or later, and what has been learnt of it.
struct Connection {
    std::unique_ptr<platform::NativeContext> native; ///< Null for the host's context.
    gl::Functions gl;
    ContextInfo info;
};

/// What a Context and all its objects share. It outlives the GL context for as long as any of them does.
class ContextCore : public std::enable_shared_from_this<ContextCore> {
    std::unique_ptr<platform::NativeContext> native_;
    std::shared_ptr<gl::ObjectTable> objects_ = std::make_shared<gl::ObjectTable>();

public:
    const gl::Functions gl;
    const ContextInfo info;
    const ContextOptions options;
    const bool is_adopted;
    gl::State state;
    HazardTracker hazards;
    Stats stats;
    ScratchPool scratch;
    Staging staging;
    DiscardWatch discards;
    NameRegistry<BufferObject> buffers;
    NameRegistry<TextureObject> textures;

    ContextCore(Connection connection, ContextOptions chosen);

    /// A Context that refers to this one without owning it.
    [[nodiscard]] Context& facade() { return facade_; }
    [[nodiscard]] const platform::NativeContext* native() const { return native_.get(); }
    [[nodiscard]] std::size_t object_count() const { return objects_->size(); }
    /// Whether we made the object of this name. GL hands out again the names that a host has deleted.
    [[nodiscard]] bool owns(gl::ObjectKind kind, GLuint name) const { return objects_->contains({kind, name}); }
    /// Whether plain GL transfers are the fastest. Tuning::gpu stages them anywhere, so that tests reach that path.
    [[nodiscard]] bool transfers_directly() const { return info.quirks.runs_at_once && info.tuning == Tuning::cpu; }
    /// Changes whenever GL calls that we did not make may have happened.
    [[nodiscard]] std::uint64_t visit() const { return visit_; }

    /// Throws unless the context is open and this is its thread.
    void require_usable() const;
    /// Makes the context ready for our GL calls until the matching leave(). These nest.
    void enter();
    void leave() noexcept;
    /// Deletes dropped objects now if this thread can; otherwise the next call does.
    void collect() noexcept;
    void close() noexcept;
    void abandon() noexcept;

    [[nodiscard]] gl::Handle make(gl::ObjectKind kind) { return {gl, objects_, kind}; }

    /// Issues the one barrier that `uses` need, and records them. The operation must follow at once.
    void synchronize(std::span<const Use> uses);
    void issue_barrier(Barrier bits);
    void expect_foreign_calls();

    /// A fence after the commands so far, which are sent on their way.
    [[nodiscard]] Sync make_fence();
    [[nodiscard]] bool is_signalled(const Sync& fence);
    void wait_for(const Sync& fence);
    void finish();
    /// Under Quirks::passes_fences_early, waits for the work so far, with no glFinish.
    void catch_up();
    void require_not_lost();
    /// In a Call that takes a GL name: throws if the caller's own GL calls go to another context.
    void require_callers_context() const;

    /// Calls `allocate`, which says whether GL now has the storage; if not, frees idle memory and tries once more.
    void allocate_storage(std::size_t bytes, std::string_view what, const std::function<bool()>& allocate);
    void release_idle_memory();

    void* find_local(const std::type_info& type, std::shared_ptr<void> (*make_local)(const Context&));

private:
    friend class Call;
    enum class Status { open, lost, closed };

    struct Frame {
        platform::Displaced displaced;
        ContextCore* outer;
    };

    [[nodiscard]] bool is_host_current() const;
    [[nodiscard]] bool is_surely_current() const;
    [[nodiscard]] bool try_enter() noexcept;
    /// Under Quirks::passes_fences_early, a buffer that the GPU writes now. A read of it waits as the fence should.
    [[nodiscard]] gl::Handle make_witness();
    void await_witness(const gl::Handle& witness);
    [[nodiscard]] bool passes_within(const Sync& fence, GLuint64 nanoseconds);
    void drain() noexcept;
    void hand_back() noexcept;
    void delete_dropped() noexcept;

    Context facade_;
    std::atomic<Status> status_ = Status::open;
    std::atomic<std::thread::id> thread_ = std::this_thread::get_id();
    std::vector<Frame> frames_;
    int calls_ = 0;
    std::uint64_t visit_ = 1;
    std::uint64_t fences_made_ = 0;
    std::uint64_t fences_passed_ = 0;
    bool answers_if_current_ = false;
    platform::HostContext host_;
    std::string marker_label_;
    gl::Handle marker_;
    Turns turns_;
    std::vector<std::pair<const std::type_info*, std::shared_ptr<void>>> locals_;
};

/// The span of one public call.
class Call {
public:
    explicit Call(ContextCore& core) : core_(core), turn_(core.turns_.take()) {
        core_.enter();
        ++core_.calls_;
    }
    Call(const Call&) = delete;
    Call& operator=(const Call&) = delete;
    ~Call() {
        if (--core_.calls_ == 0 && core_.turns_.has_company()) core_.drain();
        core_.leave();
    }

private:
    ContextCore& core_;
    Turns::Turn turn_;
};

/// Throws Errc::wrong_context unless the two are one.
void require_same_context(const ContextCore& expected, const ContextCore& actual, std::string_view what);

} // namespace glisk::detail
