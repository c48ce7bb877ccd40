#include "runtime/discard_watch.hpp"

#include "runtime/buffer_storage.hpp"
#include "runtime/compiler.hpp"
#include "support/text.hpp"

#include <glisk/embedded.hpp>

#include <cstring>

namespace glisk::detail {
namespace {

// A host that never reads anything back still hears of it within this many calls or batches, plus the GPU's lag.
constexpr std::uint32_t launches_per_request = 64;

} // namespace

void DiscardWatch::before_dispatch() {
    if (!core_.is_adopted || watched_visit_ == core_.visit()) return;
    if (!program_) {
        source::Shader canary;
        canary.text = embedded_glsl("runtime/canary.comp").value();
        count_.emplace(core_.facade(), 1);
        program_ = compile(core_, canary, "glisk canary");
    }
    core_.state.use_program(program_.name());
    core_.state.bind_range(gl::BufferTarget::storage, 0, live_object(count_->range()).name, 0, sizeof(GLuint));
    core_.gl.DispatchCompute(1, 1, 1);
    if (++launched_ - requested_ >= launches_per_request || core_.info.quirks.runs_at_once) request();
    poll();
    watched_visit_ = core_.visit();
}

void DiscardWatch::request() {
    if (std::exchange(requested_, launched_) == launched_) return;
    const auto fetch = [&](GLuint staging) {
        const GLenum from = core_.state.bind_buffer(gl::BufferTarget::copy_read, live_object(count_->range()).name);
        const GLenum to = core_.state.bind_buffer(gl::BufferTarget::copy_write, staging);
        if (!core_.info.quirks.runs_at_once) core_.issue_barrier(Barrier::buffer_update);
        core_.gl.CopyBufferSubData(from, to, 0, 0, sizeof(GLuint));
    };
    requests_.push_back({start_read(core_, sizeof(GLuint), fetch), launched_});
    core_.stats.bytes_read -= sizeof(GLuint);
}

void DiscardWatch::poll() {
    const std::uint32_t known = reported_;
    for (; !requests_.empty() && core_.is_signalled(requests_.front().count->block->fence); requests_.pop_front()) {
        std::uint32_t count = 0;
        std::memcpy(&count, core_.staging.map(*requests_.front().count->block), sizeof count);
        reported_ = requests_.front().expected - count;
    }
    if (reported_ == known) return;
    core_.require_not_lost();
    fail(Errc::discarded,
         "the driver discarded glisk's dispatches because the host's conditional rendering was active, "
         "which OpenGL gives no way to suspend; call glisk outside glBeginConditionalRender");
}

void DiscardWatch::clear() {
    requests_.clear();
    count_.reset();
}

} // namespace glisk::detail
