#include "source/passes.hpp"

#include <glisk/embedded.hpp>

namespace glisk::source {
namespace {

Syntax load_library(const Unit& unit, const std::string& path) {
    ProgramOptions options;
    if (unit.request.grid == Grid::folded) options.defines.push_back({"GLISK_FOLDED_GRID"});
    std::vector<std::filesystem::path> files;
    const Request request{embedded_glsl(path).value_or(""), path, {}, options, {}};
    return {preprocess(request, unit.sources, files).tokens, unit.sources};
}

class Wrapper {
public:
    explicit Wrapper(Unit& unit) : unit_(unit), syntax_(unit.syntax), is_folded_(unit.request.grid == Grid::folded) {}

    void run() {
        const std::vector<std::string> body = main_body();
        for (std::size_t i = 0; i < syntax_.size(); ++i) {
            const std::string_view name = syntax_[i].text;
            if (!syntax_.is_name(i)) continue;
            if (name.starts_with(reserved_prefix)) refuse_if_ours(syntax_[i]);
            if (unit_.calls_built_in(i)) needed_.insert(name);
            if (name == "main" && syntax_.is_call(i) && !body.empty())
                unit_.edits.replace({i, i + 1}, std::string(renamed_main));
            if (!is_folded_) continue;
            if (name == "gl_NumWorkGroups") unit_.edits.replace({i, i + 1}, call("glisk_group_count"));
            if (name == "gl_WorkGroupID") unit_.edits.replace({i, i + 1}, call("glisk_group_id"));
            if (name == "gl_GlobalInvocationID") unit_.edits.replace({i, i + 1}, call("glisk_global_id"));
        }
        add_needed(load_library(unit_, "glisk/ids.glsl"));
        if (unit_.shader.traits.has_loop_check) add_needed(load_library(unit_, "runtime/loop_check.glsl"));
        if (body.empty()) return;
        unit_.edits.insert_line(syntax_.size(), "void main() {");
        for (const std::string& line : body) unit_.edits.insert_line(syntax_.size(), "    " + line);
        unit_.edits.insert_line(syntax_.size(), "}");
    }

private:
    std::string call(std::string_view function) {
        needed_.insert(function);
        return detail::concat(function, "()");
    }

    // It names no built-in, since the user's globals may hide them. Empty if the user's main can stand as it is.
    std::vector<std::string> main_body() {
        Traits& traits = unit_.shader.traits;
        traits.has_loop_check = unit_.request.dialect.caps_loops && unit_.has_loop;
        std::string condition = is_folded_ ? call("glisk_group_exists") : "";
        if (traits.unguardable.empty()) condition += (is_folded_ ? " && " : "") + call("glisk_in_bounds");
        const std::string_view entry = unit_.request.options.entry_point;
        if (condition.empty() && !traits.has_loop_check && entry == "main") return {};

        std::vector<std::string> body{detail::concat(condition.empty() ? "" : "if (" + condition + ") ",
                                                     entry == "main" ? renamed_main : entry, "();")};
        if (traits.has_loop_check) body.push_back(call("glisk_check_loops") + ';');
        return body;
    }

    // Whichever grid and driver are in use now, so that a shader which compiles once compiles always.
    void refuse_if_ours(const Token& token) const {
        if (is_one_of(token.text, {renamed_main, threads_uniform, grid_block, loop_check_block, loop_check_uniform,
                                   "glisk_grid_threads", "glisk_grid_groups", "glisk_loop_was_cut", "glisk_check_loops",
                                   "glisk_group_number", "glisk_group_exists", "glisk_group_count", "glisk_group_id",
                                   "glisk_global_id", "glisk_in_bounds", "glisk_dispatch_size"}))
            unit_.sources.fail(token.where, "the name '", token.text, "' is glisk's own; choose one that does not start with '",
                               reserved_prefix, "'");
    }

    void add_needed(const Syntax& library) {
        // GLSL declares before use, so one backward pass finds all that the needed items need.
        std::vector<const Item*> chosen;
        for (auto item = library.items().rbegin(); item != library.items().rend(); ++item) {
            const std::vector<std::string_view> names = library.names(*item);
            if (std::none_of(names.begin(), names.end(), [&](auto name) { return needed_.contains(name); })) continue;
            chosen.insert(chosen.begin(), &*item);
            for (const Token& token : library[item->body]) needed_.insert(token.text);
        }
        for (const Item* item : chosen) {
            unit_.edits.insert(unit_.after_local_size, library[item->tokens]);
            if (unit_.after_local_size == Edits::top || item->body.empty()) continue;
            unit_.edits.insert_line(Edits::top, detail::concat(item->type, ' ', library.names(*item).front(), "();"));
        }
    }

    Unit& unit_;
    const Syntax& syntax_;
    bool is_folded_;
    std::unordered_set<std::string_view> needed_;
};

} // namespace

void wrap_entry_point(Unit& unit) { Wrapper(unit).run(); }

} // namespace glisk::source
