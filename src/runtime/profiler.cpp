#include <glisk/profiler.hpp>

#include "runtime/context_core.hpp"
#include "support/text.hpp"

#include <algorithm>
#include <deque>
#include <iomanip>

namespace glisk {

using detail::Call;

struct Profiler::Core {
    struct Node {
        Timing timing;
        std::vector<std::size_t> children;
    };

    // Two timestamps, since GL_TIME_ELAPSED cannot nest, clashes with a host's, and reads 0 for compute on llvmpipe.
    struct Run {
        std::size_t node;
        gl::Handle begin;
        gl::Handle end{};
        bool is_group = false;
    };

    std::shared_ptr<detail::ContextCore> context;
    std::vector<Node> nodes{1}; ///< The first stands for "no scope".
    std::vector<Run> open{};
    std::deque<Run> pending{};
    std::vector<gl::Handle> spare{};

    std::size_t child_named(std::size_t parent, std::string_view name) {
        for (const std::size_t child : nodes[parent].children)
            if (nodes[child].timing.name == name) return child;
        nodes[parent].children.push_back(nodes.size());
        nodes.push_back({{std::string(name), int(open.size())}, {}});
        return nodes.size() - 1;
    }

    gl::Handle stamp() {
        if (spare.empty()) spare.push_back(context->make(gl::ObjectKind::query));
        gl::Handle query = std::move(spare.back());
        spare.pop_back();
        context->gl.QueryCounter(query.name(), GL_TIMESTAMP);
        return query;
    }

    void begin(std::string_view name) {
        const Call call(*context);
        const gl::Functions& gl = context->gl;
        if (open.empty()) collect();
        const bool has_room = gl.integer(GL_DEBUG_GROUP_STACK_DEPTH) < gl.integer(GL_MAX_DEBUG_GROUP_STACK_DEPTH);
        if (has_room)
            gl.PushDebugGroup(GL_DEBUG_SOURCE_THIRD_PARTY, 0, -1,
                              std::string(name.substr(0, gl::label_length)).c_str());
        const std::size_t node = child_named(open.empty() ? 0 : open.back().node, name);
        open.push_back({node, stamp(), {}, has_room});
    }

    void end() {
        Run run = std::move(open.back());
        open.pop_back();
        const Call call(*context);
        run.end = stamp();
        if (run.is_group) context->gl.PopDebugGroup();
        pending.push_back(std::move(run));
    }

    [[nodiscard]] GLuint64 result(const gl::Handle& query, GLenum name) const {
        GLuint64 value = 0;
        context->gl.GetQueryObjectui64v(query.name(), name, &value);
        return value;
    }

    void collect() {
        // With a query buffer bound, GL would take our pointer as an offset into it.
        if (context->gl.ARB_query_buffer_object != 0) context->state.bind_buffer(gl::BufferTarget::query, 0);
        for (; !pending.empty() && result(pending.front().end, GL_QUERY_RESULT_AVAILABLE) != 0; pending.pop_front()) {
            Run& run = pending.front();
            const double ms = double(result(run.end, GL_QUERY_RESULT) - result(run.begin, GL_QUERY_RESULT)) / 1e6;
            Timing& timing = nodes[run.node].timing;
            timing.least_ms = timing.count == 0 ? ms : std::min(timing.least_ms, ms);
            timing.most_ms = std::max(timing.most_ms, ms);
            timing.last_ms = ms;
            timing.total_ms += ms;
            ++timing.count;
            spare.push_back(std::move(run.begin));
            spare.push_back(std::move(run.end));
        }
    }

    void list(std::size_t node, std::vector<Timing>& timings) const {
        if (nodes[node].timing.count > 0) timings.push_back(nodes[node].timing);
        for (const std::size_t child : nodes[node].children) list(child, timings);
    }
};

Profiler::Profiler(const Context& gpu)
    : core_(std::make_shared<Core>(Core{detail::Access::core(gpu).shared_from_this()})) {}

Profiler::Core& Profiler::core() const {
    if (!core_) detail::fail(Errc::destroyed, "this Profiler was moved from");
    return *core_;
}

Profiler::Scope Profiler::scope(std::string_view name) const {
    (void)core();
    return {core_, name};
}

Profiler::Scope::Scope(std::shared_ptr<Core> core, std::string_view name) : core_(std::move(core)) {
    core_->begin(name);
}

Profiler::Scope::~Scope() {
    try {
        core_->end();
    } catch (const Error&) {
        // The context went while the scope was open, and the next call on it says so.
    }
}

std::vector<Timing> Profiler::timings() const {
    const Call call(*core().context);
    core_->collect();
    std::vector<Timing> timings;
    core_->list(0, timings);
    return timings;
}

void Profiler::reset() const {
    core().context->require_usable();
    core_->pending.clear();
    for (Core::Node& node : core_->nodes) node.timing = {std::move(node.timing.name), node.timing.depth};
}

std::ostream& operator<<(std::ostream& out, const Profiler& profiler) {
    const std::vector<Timing> timings = profiler.timings();
    int width = 5;
    for (const Timing& timing : timings) width = std::max(width, 2 * timing.depth + int(timing.name.size()));
    const auto row = [&](const std::string& name, const auto&... cells) {
        out << detail::concat(std::left, std::setw(width), name);
        (out << ... << detail::concat(std::fixed, std::setprecision(3), std::setw(10), cells)) << '\n';
    };
    row("scope", "runs", "last ms", "mean ms", "least ms", "most ms");
    for (const Timing& timing : timings)
        row(std::string(2 * std::size_t(timing.depth), ' ') + timing.name, timing.count, timing.last_ms,
            timing.mean_ms(), timing.least_ms, timing.most_ms);
    return out;
}

} // namespace glisk
