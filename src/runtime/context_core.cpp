#include "runtime/context_core.hpp"

#include "support/text.hpp"

#include <algorithm>

namespace glisk::detail {
namespace {

// The context whose call or Batch is the innermost on this thread.
thread_local ContextCore* innermost = nullptr;

std::size_t scratch_limit(const Limits& limits) {
    return limits.memory_bytes != 0 ? limits.memory_bytes / 8 : std::size_t{1} << 30;
}

void GLAD_API_PTR forward_message(GLenum /*source*/, GLenum type, GLuint /*id*/, GLenum severity, GLsizei /*length*/,
                                  const GLchar* text, const void* core) {
    if (type == GL_DEBUG_TYPE_PUSH_GROUP || type == GL_DEBUG_TYPE_POP_GROUP) return;
    const Severity level = severity == GL_DEBUG_SEVERITY_HIGH     ? Severity::high
                           : severity == GL_DEBUG_SEVERITY_MEDIUM ? Severity::medium
                           : severity == GL_DEBUG_SEVERITY_LOW    ? Severity::low
                                                                  : Severity::note;
    static_cast<const ContextCore*>(core)->options.on_message({level, type == GL_DEBUG_TYPE_ERROR, text});
}

} // namespace

ContextCore::ContextCore(Connection connection, ContextOptions chosen)
    : native_(std::move(connection.native)), gl(connection.gl), info(std::move(connection.info)),
      options(std::move(chosen)), is_adopted(!native_), state(gl, objects_, is_adopted),
      scratch(scratch_limit(info.limits)), staging(*this), discards(*this),
      facade_(Access::wrap(std::shared_ptr<ContextCore>(std::shared_ptr<void>(), this))) {
    frames_.reserve(8);
    if (is_adopted) {
        // A host's next context may get the address of this one, but not this object.
        marker_ = make(gl::ObjectKind::sampler);
        marker_label_ = concat("glisk ", this);
        gl.SamplerParameteri(marker_.name(), GL_TEXTURE_MIN_FILTER, GL_NEAREST);
        gl::set_label(gl, GL_SAMPLER, marker_.name(), marker_label_);
        return;
    }
    if (info.quirks.mixes_contexts) turns_.join();
    gl.DebugMessageCallback(options.on_message ? forward_message : nullptr, this);
    // Elsewhere a query may wait for the driver's thread, or crash without a context.
    answers_if_current_ =
        info.platform.starts_with("EGL") && (info.quirks.runs_at_once || info.vendor.starts_with("NVIDIA"));
    if (options.on_message) {
        gl.DebugMessageControl(GL_DONT_CARE, GL_DONT_CARE, GL_DONT_CARE, 0, nullptr, GL_TRUE);
        gl.Enable(GL_DEBUG_OUTPUT);
        gl.Enable(GL_DEBUG_OUTPUT_SYNCHRONOUS);
    }
}

// eglGetCurrentContext makes a system call, which costs a tenth of a small dispatch.
bool ContextCore::is_surely_current() const {
    void* owner = nullptr;
    if (answers_if_current_) gl.GetPointerv(GL_DEBUG_CALLBACK_USER_PARAM, &owner);
    return owner == this;
}

bool ContextCore::is_host_current() const {
    if (!host_.is_current() || gl.IsSampler(marker_.name()) == GL_FALSE) return false;
    std::array<GLchar, 32> label{};
    gl.GetObjectLabel(GL_SAMPLER, marker_.name(), GLsizei(label.size()), nullptr, label.data());
    return marker_label_ == label.data();
}

void ContextCore::require_usable() const {
    if (status_ == Status::closed) fail(Errc::destroyed, "the context of this object was destroyed or abandoned");
    if (status_ == Status::lost)
        fail(Errc::context_lost, "the context was lost; make a new one, and its objects again");
    // The host may move its context to another thread, and GL lets only one have it.
    if (thread_ != std::this_thread::get_id() && !(is_adopted && !host_.system().empty() && host_.is_current()))
        fail(Errc::wrong_thread, "this context belongs to another thread; make one for each thread that needs it");
}

void ContextCore::enter() {
    require_usable();
    Frame frame{{}, innermost};
    if (is_adopted && innermost != this) {
        if (!is_host_current()) {
            if (host_.is_current()) require_not_lost();
            fail(Errc::not_current, "the adopted context is not current on this thread, or the host destroyed it");
        }
        thread_ = std::this_thread::get_id();
        if (frames_.empty()) expect_foreign_calls();
    } else if (innermost != this && !is_surely_current()) {
        const auto displaced =
            native_->make_current(innermost != nullptr ? platform::Keep::any : platform::Keep::foreign);
        if (!displaced)
            fail(Errc::not_current, "the context could not be made current. GLX and EGL cannot both be current on one "
                                    "thread: use Context::adopt() to work inside the host's context");
        frame.displaced = *displaced;
    }
    frames_.push_back(frame);
    innermost = this;
}

void ContextCore::leave() noexcept {
    if (status_ == Status::open) {
        if (is_adopted && frames_.size() == 1) hand_back();
        if (calls_ == 0 && objects_->has_dropped()) delete_dropped();
    }
    const Frame frame = frames_.back();
    frames_.pop_back();
    innermost = frame.outer;
    frame.displaced.give_back();
}

void ContextCore::require_callers_context() const {
    if (calls_ == 1 && frames_.front().displaced.previous.context != nullptr)
        fail(Errc::wrong_context, "glisk made this context, and cannot borrow from the other one that is current; "
                                  "use Context::adopt() to work inside the host's context");
}

bool ContextCore::try_enter() noexcept {
    try {
        enter();
        return true;
    } catch (const Error&) {
        return false;
    }
}

void ContextCore::drain() noexcept {
    if (status_ != Status::open) return;
    const gl::Handle witness = make_witness();
    gl.Finish();
    await_witness(witness);
}

void ContextCore::hand_back() noexcept {
    if (hazards.has_unpublished_writes()) issue_barrier(Barrier::all);
    state.restore();
}

// The host's state goes back first, since it may name what is deleted; and GL hands deleted names out again.
void ContextCore::delete_dropped() noexcept {
    state.restore();
    ++visit_;
    objects_->delete_dropped(gl);
}

void ContextCore::collect() noexcept {
    if (status_ != Status::open || thread_ != std::this_thread::get_id()) return;
    scratch.trim();
    if (objects_->has_dropped() && try_enter()) leave();
}

void ContextCore::close() noexcept {
    const Turns::Turn turn = turns_.take();
    if (try_enter()) {
        if (is_adopted) hand_back();
        objects_->delete_all(gl);
        if (!is_adopted) gl.DebugMessageCallback(nullptr, nullptr);
        leave();
    }
    abandon();
}

void ContextCore::abandon() noexcept {
    status_ = Status::closed;
    // What these hold refers back to this object.
    while (!locals_.empty()) locals_.pop_back();
    discards.clear();
    scratch.release_idle();
    native_.reset();
    turns_.leave();
}

void ContextCore::synchronize(std::span<const Use> uses) {
    issue_barrier(hazards.before(uses));
    hazards.record(uses);
}

void ContextCore::issue_barrier(Barrier bits) {
    if (bits == Barrier::none) return;
    gl.MemoryBarrier(GLbitfield(bits));
    hazards.barrier_issued(bits);
    ++stats.barriers;
    stats.last_barrier = bits;
}

void ContextCore::expect_foreign_calls() {
    state.forget();
    hazards.assume_written();
    ++visit_;
}

gl::Handle ContextCore::make_witness() {
    if (!info.quirks.passes_fences_early) return {};
    gl::Handle witness = make(gl::ObjectKind::buffer);
    const GLenum target = state.bind_buffer(gl::BufferTarget::copy_write, witness.name());
    gl.BufferData(target, 8, std::array<char, 8>{}.data(), GL_STREAM_READ);
    gl.CopyBufferSubData(target, target, 0, 4, 4);
    return witness;
}

void ContextCore::await_witness(const gl::Handle& witness) {
    GLuint word = 0;
    if (witness) gl.GetBufferSubData(state.bind_buffer(gl::BufferTarget::copy_write, witness.name()), 4, 4, &word);
}

void ContextCore::catch_up() { await_witness(make_witness()); }

Sync ContextCore::make_fence() {
    Sync fence{make_witness(), make(gl::ObjectKind::sync), ++fences_made_};
    gl.Flush();
    return fence;
}

bool ContextCore::passes_within(const Sync& fence, GLuint64 nanoseconds) {
    if (fence.serial <= fences_passed_) return true;
    if (gl.ClientWaitSync(fence.handle.sync(), 0, nanoseconds) == GL_TIMEOUT_EXPIRED) return false;
    await_witness(fence.witness);
    fences_passed_ = fence.serial;
    return true;
}

bool ContextCore::is_signalled(const Sync& fence) { return passes_within(fence, 0); }

void ContextCore::wait_for(const Sync& fence) {
    if (!is_signalled(fence)) {
        ++stats.waits;
        constexpr GLuint64 one_second = 1'000'000'000;
        while (!passes_within(fence, one_second)) require_not_lost();
    }
    // A reset signals every fence.
    require_not_lost();
}

void ContextCore::finish() {
    discards.request();
    drain();
    fences_passed_ = fences_made_;
    ++stats.waits;
    require_not_lost();
    discards.poll();
}

void ContextCore::require_not_lost() {
    const auto get_status =
        gl.GetGraphicsResetStatus != nullptr ? gl.GetGraphicsResetStatus : gl.GetGraphicsResetStatusARB;
    const GLenum reset = get_status != nullptr && !options.plain_gl43 ? get_status() : GL_NO_ERROR;
    if (reset == GL_NO_ERROR) return;
    const char* reason = reset == GL_GUILTY_CONTEXT_RESET
                             ? "the GPU was reset because of this context's work, such as a kernel that ran too long"
                         : reset == GL_INNOCENT_CONTEXT_RESET ? "the GPU was reset because of another context's work"
                                                              : "the GPU was reset for an unknown reason";
    status_ = Status::lost;
    if (options.on_lost) options.on_lost(reason);
    fail(Errc::context_lost, "the context was lost: ", reason, "; make a new one, and its objects again");
}

void ContextCore::allocate_storage(std::size_t bytes, std::string_view what, const std::function<bool()>& allocate) {
    // Drivers commit memory late, and would accept this only to fail at the first use.
    const std::size_t memory = info.limits.memory_bytes;
    if (memory != 0 && bytes > memory)
        fail(Errc::out_of_memory, what, " needs ", bytes, " bytes, but the device has ", memory, " bytes of memory");

    const auto attempt = [&] {
        // The error flag of an adopted context is the host's to read.
        const auto ran_out = [&] { return !is_adopted && gl.GetError() == GL_OUT_OF_MEMORY; };
        (void)ran_out();
        const bool has_storage = allocate();
        return !ran_out() && has_storage;
    };
    if (!attempt()) {
        require_not_lost();
        release_idle_memory();
        if (!attempt())
            fail(Errc::out_of_memory, what, " needs ", bytes, " bytes, which is more memory than the driver can give");
    }
    ++stats.allocations;
}

void ContextCore::release_idle_memory() {
    scratch.release_idle();
    staging.release_idle();
    delete_dropped();
}

void* ContextCore::find_local(const std::type_info& type, std::shared_ptr<void> (*make_local)(const Context&)) {
    require_usable();
    for (const auto& [known, local] : locals_)
        if (*known == type) return local.get();
    std::shared_ptr<void> local = make_local(facade_);
    return locals_.emplace_back(&type, std::move(local)).second.get();
}

void require_same_context(const ContextCore& expected, const ContextCore& actual, std::string_view what) {
    if (&expected != &actual)
        fail(Errc::wrong_context, what, " belongs to another context; read it there and write it here");
}

} // namespace glisk::detail
