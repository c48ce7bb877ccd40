#pragma once

#include "runtime/binder.hpp"
#include "runtime/context_core.hpp"
#include "runtime/debug_log.hpp"

#include <glisk/program.hpp>

namespace glisk::detail {

/// The fewest groups of `size` that cover `threads`.
inline Extent groups_covering(Extent threads, Extent size) {
    const auto axis = [&](int i) { return threads[i] / size[i] + (threads[i] % size[i] != 0 ? 1 : 0); };
    return {axis(0), axis(1), axis(2)};
}

/// One text, compiled and ready to launch. A reload replaces it as a whole.
class Executable {
public:
    /// `prepare_folded` gives the same text for source::Grid::folded, when a launch first needs that.
    Executable(ContextCore& core, source::Shader shader, std::function<source::Shader()> prepare_folded,
               std::string name);
    Executable(const Executable&) = delete;
    Executable& operator=(const Executable&) = delete;

    [[nodiscard]] const Interface& interface() const { return interface_; }
    [[nodiscard]] const std::string& text() const { return shader_.text; }
    [[nodiscard]] Binder& binder() { return binder_; }

    /// The result is valid until the next call.
    const Assignment& assign(const Arguments& arguments);

    void run_threads(const Assignment& assignment, Extent threads);
    void run_groups(const Assignment& assignment, Extent groups);
    void run_indirect(const Assignment& assignment, const BufferRange& groups);
    void run_indirect_threads(const Assignment& assignment, const BufferRange& threads);

private:
    /// One GL program, and what its uniforms hold now.
    struct Variant {
        gl::Handle program;
        std::vector<GLint> locations; ///< For each value slot.
        std::vector<std::byte> values;
        GLint threads_location = -1;
        glm::uvec3 threads{0};
        bool has_loop_check = false;
    };

    /// A buffer of ours that stands in for a block, and what it holds now.
    struct HeldBlock {
        std::optional<Buffer<std::byte>> buffer;
        std::vector<std::byte> bytes;
    };

    /// A copy that is bound in place of a host's texture that GL can neither bind as an image nor view.
    struct StandIn {
        ImageView original;
        Image image;
        bool is_written;
    };

    struct SampledTexture {
        GLuint texture;
        GLuint sampler;
    };

    [[nodiscard]] Variant make_variant(gl::Handle program) const;
    Variant& folded();
    void require_group_size() const;
    void require_whole_groups(const Assignment& assignment, Extent threads) const;
    void run(const Assignment& assignment, Extent groups, glm::uvec3 threads);
    void launch_indirect(Variant& variant, const BufferRange& command, const std::optional<DebugLog>& log);
    [[nodiscard]] std::uint64_t checked_group_count(const BufferRange& counts, bool counts_threads) const;
    [[nodiscard]] std::optional<DebugLog> open_log(std::uint64_t groups) const;
    [[nodiscard]] int log_unit() const { return interface_.storage_units + (shader_.traits.has_loop_check ? 1 : 0); }

    void prepare(Variant& variant, const Assignment& assignment, glm::uvec3 threads);
    void bind_buffer(const ResourceSlot& slot, const BufferRange& range, gl::BufferTarget target, Barrier consumer);
    void bind_held(HeldBlock& held, gl::BufferTarget target, int unit, std::span<const std::byte> bytes);
    void bind_image(const ResourceSlot& slot, const ImageRange& range);
    ImageRange stand_in_for(const ResourceSlot& slot, const ImageRange& range, bool is_written);
    void write_back_stand_ins();
    SampledTexture sampled_texture(const ResourceSlot& slot, const ImageArgument& image);
    void finish_launch(const Variant& variant, const std::optional<DebugLog>& log);
    [[nodiscard]] bool were_loops_cut();

    ContextCore& core_;
    source::Shader shader_;
    std::function<source::Shader()> prepare_folded_;
    gl::Handle first_program_;
    Interface interface_;
    Binder binder_;
    Variant direct_;
    std::optional<Variant> folded_;
    std::vector<HeldBlock> held_; ///< For each resource slot.
    HeldBlock grid_;
    std::optional<Buffer<std::byte>> launch_; ///< The grid and the command that a thread count on the GPU comes to.
    std::optional<Buffer<std::uint32_t>> loop_flag_;
    std::optional<Buffer<std::byte>> empty_;
    Assignment assignment_;
    std::vector<Use> uses_;
    std::vector<StandIn> stand_ins_;
    std::vector<SampledTexture> sampled_; ///< For each resource slot.
};

} // namespace glisk::detail
