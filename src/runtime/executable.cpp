// The ways to launch a program: which grid it gets, and which counts are refused.

#include "runtime/executable.hpp"

#include "runtime/builtin_program.hpp"
#include "runtime/compiler.hpp"
#include "runtime/image_storage.hpp"
#include "support/text.hpp"

#include <algorithm>

namespace glisk::detail {
namespace {

using gl::BufferTarget;

const glm::uvec3 whole_groups(~0U);
// Every driver runs this many groups on each axis.
constexpr std::uint64_t portable_groups = 65535;

// The layout of source::grid_block, and of the launch that grid_from_threads.comp writes.
struct FoldedGrid {
    glm::uvec4 threads;
    glm::uvec4 groups;
};

glm::uvec3 as_uvec3(Extent extent) { return {extent.x, extent.y, extent.z}; }

void require_words(const ContextCore& core, const BufferRange& range, const std::string& program, std::size_t least,
                   std::size_t most) {
    if (&core_of(range) != &core) require_same_context(core, core_of(range), program + ": the buffer of counts");
    const std::size_t words = range.bytes / sizeof(GLuint);
    if (words < least || words > most)
        fail(Errc::size_mismatch, program, ": an indirect dispatch takes ", least == 3 ? "3 group" : "1 to 3 thread",
             " counts, but ", name_of(range), " holds ", words, "; pass a slice");
    if (range.offset % sizeof(GLuint) != 0)
        fail(Errc::misaligned, program, ": the counts start at byte ", range.offset, ", which is not a multiple of 4");
}

void require_foldable(const std::string& program, glm::uvec3 groups) {
    if (groups.z != 0 && std::uint64_t{groups.x} * groups.y > portable_groups * portable_groups / groups.z)
        fail(Errc::limit_exceeded, program, ": ", groups.x, 'x', groups.y, 'x', groups.z,
             " groups are past the limit of ", portable_groups * portable_groups, " in one dispatch");
}

} // namespace

Executable::Executable(ContextCore& core, source::Shader shader, std::function<source::Shader()> prepare_folded,
                       std::string name)
    : core_(core), shader_(std::move(shader)), prepare_folded_(std::move(prepare_folded)),
      first_program_(compile(core, shader_, name)),
      interface_(reflect(core.gl, first_program_.name(), shader_, std::move(name))), binder_(core, interface_),
      direct_(make_variant(std::move(first_program_))), held_(interface_.resources.size()),
      sampled_(interface_.resources.size()) {
    uses_.reserve(interface_.resources.size() + 3);
}

Executable::Variant Executable::make_variant(gl::Handle program) const {
    const gl::Functions& gl = core_.gl;
    const GLuint name = program.name();
    const auto location_of = [&](std::string_view uniform) {
        return gl.GetUniformLocation(name, std::string(uniform).c_str());
    };
    const auto bind_block = [&](ParameterKind kind, std::string_view block, int unit) {
        const bool is_storage = kind == ParameterKind::storage_block;
        const GLuint index = gl.GetProgramResourceIndex(name, is_storage ? GL_SHADER_STORAGE_BLOCK : GL_UNIFORM_BLOCK,
                                                        std::string(block).c_str());
        if (index != GL_INVALID_INDEX)
            (is_storage ? gl.ShaderStorageBlockBinding : gl.UniformBlockBinding)(name, index, GLuint(unit));
        return index != GL_INVALID_INDEX;
    };
    for (const ResourceSlot& slot : interface_.resources) {
        if (slot.kind <= ParameterKind::uniform_block) bind_block(slot.kind, slot.name, slot.unit);
        if (slot.kind == ParameterKind::image || slot.kind == ParameterKind::sampler)
            gl.ProgramUniform1i(name, location_of(slot.name), slot.unit);
    }
    bind_block(ParameterKind::uniform_block, source::grid_block, interface_.uniform_units);
    if (!shader_.instrumentation.sites.empty())
        bind_block(ParameterKind::storage_block, source::debug_block, log_unit());

    Variant variant{std::move(program), {}, interface_.defaults, location_of(source::threads_uniform)};
    for (const ValueSlot& slot : interface_.values)
        variant.locations.push_back(slot.is_in_block ? -1 : location_of(slot.variable.name));
    variant.has_loop_check =
        bind_block(ParameterKind::storage_block, source::loop_check_block, interface_.storage_units);
    if (variant.has_loop_check) gl.ProgramUniform1i(name, location_of(source::loop_check_uniform), 2);
    return variant;
}

Executable::Variant& Executable::folded() {
    if (!folded_) folded_ = make_variant(compile(core_, prepare_folded_(), interface_.name));
    return *folded_;
}

const Assignment& Executable::assign(const Arguments& arguments) {
    binder_.begin(assignment_);
    binder_.assign(assignment_, arguments.positional());
    std::size_t place = 0;
    for (const NamedArgument& argument : arguments.named())
        binder_.assign(assignment_, argument.name(), place++, argument.value(), Repeats::refuse);
    binder_.end(assignment_);
    return assignment_;
}

void Executable::require_group_size() const {
    if (shader_.unset_size_ids.empty()) return;
    const int id = shader_.unset_size_ids.front();
    fail(Errc::missing_argument, interface_.name, ": its group size comes from the constant with id ", id,
         ", which has no value; use specialize({{", id, ", 64}})");
}

void Executable::require_whole_groups(const Assignment& assignment, Extent threads) const {
    const Extent size = interface_.reflection.local_size;
    if (interface_.reflection.is_guarded || shader_.traits.checks_bounds) return;
    if (threads.x % size.x == 0 && threads.y % size.y == 0 && threads.z % size.z == 0) return;

    // GL drops a store outside an image, so spare threads can do no harm there. An atomic would count them.
    bool is_harmless = !shader_.traits.has_image_atomics;
    for (std::size_t i = 0; i < interface_.resources.size(); ++i) {
        if (!interface_.reflection.parameters[interface_.resources[i].parameter].is_written) continue;
        const auto* image = std::get_if<ImageArgument>(&assignment.resources[i]->content());
        is_harmless = is_harmless && image != nullptr && shape_of_range(image->range).gl_size(0) == threads;
    }
    if (is_harmless) return;
    fail(Errc::partial_group, interface_.name, ": ", threads, " threads are not a whole number of its groups of ", size,
         ", and it cannot be guarded because it ", shader_.traits.unguardable,
         "; test inBounds() in the shader, or run whole groups with dispatch_groups(program.groups_for(n))");
}

void Executable::run_threads(const Assignment& assignment, Extent threads) {
    require_group_size();
    if (threads.empty()) return;
    require_whole_groups(assignment, threads);
    run(assignment, groups_covering(threads, interface_.reflection.local_size), as_uvec3(threads));
}

void Executable::run_groups(const Assignment& assignment, Extent groups) {
    require_group_size();
    if (!groups.empty()) run(assignment, groups, whole_groups);
}

void Executable::run(const Assignment& assignment, Extent groups, glm::uvec3 threads) {
    core_.discards.before_dispatch();
    const Extent most = core_.info.limits.group_count;
    const bool fits = groups.x <= most.x && groups.y <= most.y && groups.z <= most.z;
    Variant& variant = fits ? direct_ : folded();
    if (!fits) require_foldable(interface_.name, as_uvec3(groups));
    const std::optional<DebugLog> log = open_log(groups.count());
    if (!fits) {
        const std::uint64_t total = groups.count();
        const FoldedGrid grid{{threads, 0}, {as_uvec3(groups), total}};
        bind_held(grid_, BufferTarget::uniform, interface_.uniform_units, std::as_bytes(std::span(&grid, 1)));
        const std::uint64_t rows = (total + portable_groups - 1) / portable_groups;
        groups = {(total + rows - 1) / rows, rows};
    }
    prepare(variant, assignment, threads);
    if (log) uses_.push_back(log->bind(log_unit()));
    core_.synchronize(uses_);
    core_.gl.DispatchCompute(GLuint(groups.x), GLuint(groups.y), GLuint(groups.z));
    finish_launch(variant, log);
}

void Executable::run_indirect(const Assignment& assignment, const BufferRange& groups) {
    require_group_size();
    require_words(core_, groups, interface_.name, 3, groups.bytes);
    core_.discards.before_dispatch();
    const std::optional<DebugLog> log = open_log(checked_group_count(groups, false));
    prepare(direct_, assignment, whole_groups);
    launch_indirect(direct_, groups, log);
}

void Executable::run_indirect_threads(const Assignment& assignment, const BufferRange& threads) {
    require_group_size();
    require_words(core_, threads, interface_.name, 1, 3);
    const Extent size = interface_.reflection.local_size;
    if (!interface_.reflection.is_guarded && !shader_.traits.checks_bounds && size.count() > 1)
        fail(Errc::partial_group, interface_.name,
             ": a thread count on the GPU may not be a whole number of its groups of ", size,
             ", and it cannot be guarded because it ", shader_.traits.unguardable, "; test inBounds() in the shader");
    Variant& variant = folded();
    const std::optional<DebugLog> log = open_log(checked_group_count(threads, true));

    const Context& gpu = core_.facade();
    if (!launch_) launch_.emplace(gpu, sizeof(FoldedGrid) + sizeof(glm::uvec4));
    const Buffer<std::byte>& launch = *launch_;
    const std::size_t lead = threads.offset % core_.info.limits.storage_alignment;
    builtin_program(gpu, "glisk grid", "runtime/grid_from_threads.comp", [] { return std::vector<Define>(); })
        ->dispatch_groups(1, View<std::byte>({threads.storage, threads.offset - lead, threads.bytes + lead}), launch,
                          lead / sizeof(GLuint), threads.bytes / sizeof(GLuint), size, portable_groups);

    prepare(variant, assignment, whole_groups);
    BufferObject& grid = live_object(launch.range());
    core_.state.bind_range(BufferTarget::uniform, interface_.uniform_units, grid.name, 0, sizeof(FoldedGrid));
    uses_.push_back({&grid.history, Barrier::uniforms, Effect::read});
    launch_indirect(variant, launch.slice(sizeof(FoldedGrid)).range(), log);
}

// Outside checked mode the counts stay on the GPU, and nothing needs the result.
std::uint64_t Executable::checked_group_count(const BufferRange& counts, bool counts_threads) const {
    if (!core_.options.checked) return 0;
    glm::uvec3 groups(1);
    const std::size_t bytes = std::min(counts.bytes / sizeof(GLuint) * sizeof(GLuint), sizeof groups);
    counts.slice(0, bytes, 1).read(std::as_writable_bytes(std::span(&groups, 1)).first(bytes), 1);
    const glm::uvec3 size = as_uvec3(interface_.reflection.local_size);
    const glm::uvec3 most = as_uvec3(core_.info.limits.group_count);
    for (int axis = 0; axis < 3; ++axis) {
        if (counts_threads) {
            groups[axis] = groups[axis] / size[axis] + (groups[axis] % size[axis] != 0 ? 1 : 0);
        } else if (groups[axis] > most[axis]) {
            fail(Errc::limit_exceeded, interface_.name, ": ", name_of(counts), " asks for ", groups[axis],
                 " groups in ", "xyz"[axis], ", but the limit is ", most[axis],
                 "; dispatch_indirect_threads() has no such limit");
        }
    }
    if (counts_threads) require_foldable(interface_.name, groups);
    return std::uint64_t{groups.x} * groups.y * groups.z;
}

std::optional<DebugLog> Executable::open_log(std::uint64_t groups) const {
    if (shader_.instrumentation.sites.empty()) return std::nullopt;
    return DebugLog(core_, shader_, groups);
}

void Executable::launch_indirect(Variant& variant, const BufferRange& command, const std::optional<DebugLog>& log) {
    if (log) uses_.push_back(log->bind(log_unit()));
    BufferObject& buffer = live_object(command);
    core_.state.bind_buffer(BufferTarget::indirect, buffer.name);
    uses_.push_back({&buffer.history, Barrier::commands, Effect::read});
    core_.synchronize(uses_);
    core_.gl.DispatchComputeIndirect(GLintptr(command.offset));
    finish_launch(variant, log);
}

// Only CPU drivers have the cap, so asking at once costs little, and the error comes from the call at fault.
bool Executable::were_loops_cut() {
    const gl::Functions& gl = core_.gl;
    if (!core_.info.quirks.runs_at_once) gl.MemoryBarrier(GL_BUFFER_UPDATE_BARRIER_BIT);
    GLuint was_cut = 0;
    gl.GetBufferSubData(core_.state.bind_buffer(BufferTarget::copy_read, live_object(loop_flag_->range()).name), 0,
                        sizeof was_cut, &was_cut);
    if (was_cut != 0) loop_flag_->fill(0);
    return was_cut != 0;
}

void Executable::finish_launch(const Variant& variant, const std::optional<DebugLog>& log) {
    ++core_.stats.dispatches;
    write_back_stand_ins();
    const bool was_cut = variant.has_loop_check && were_loops_cut();
    const std::optional<Error> fault = log ? log->collect() : std::nullopt;
    // Either may have caused the other: a cut loop leaves wrong indices, and a bad read may keep a loop from ending.
    if (was_cut)
        fail(Errc::loop_cap, interface_.name,
             ": its results are wrong, because this version of llvmpipe stops loops after 65,535 iterations, counted "
             "over all loops of an invocation and its neighbours; split the work over more threads or dispatches, or "
             "use Mesa 26.2 or later",
             fault ? "\n" : "", fault ? fault->what() : "");
    if (fault) throw Error(*fault);
}

} // namespace glisk::detail
