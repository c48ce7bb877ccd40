#include "source/lexer.hpp"
#include "source/passes.hpp"

namespace glisk::source {
namespace {

constexpr std::string_view unset_prefix = "glisk_unset";

class Wrapper {
public:
    explicit Wrapper(Unit& unit)
        : unit_(unit), syntax_(unit.syntax), is_folded_(unit.request.grid == Grid::folded), needed_(unit.helpers) {}

    void run() {
        find_initializers();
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
        std::vector<Define> defines;
        if (is_folded_) defines.push_back({"GLISK_FOLDED_GRID"});
        add_needed(load_library(unit_, "glisk/ids.glsl", defines));
        if (unit_.shader.traits.has_loop_check) add_needed(load_library(unit_, "runtime/loop_check.glsl"));
        if (body.empty()) return;
        unit_.edits.insert_line(syntax_.size(), "void main() {");
        for (const std::string& line : body) unit_.edits.insert_line(syntax_.size(), "    " + line);
        unit_.edits.insert_line(syntax_.size(), "}");
    }

private:
    struct Initializer {
        const Item* item;
        Range value;
        std::string type;
    };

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
        if (!condition.empty()) guard_initializers(condition);
        const std::string_view entry = unit_.request.options.entry_point;
        const bool has_additions = !unit_.before_entry.empty() || !unit_.after_entry.empty() || traits.has_loop_check;
        if (condition.empty() && !has_additions && entry == "main") return {};

        std::vector<std::string> body = unit_.before_entry;
        body.push_back(detail::concat(condition.empty() ? "" : "if (" + condition + ") ",
                                      entry == "main" ? renamed_main : entry, "();"));
        body.insert(body.end(), unit_.after_entry.begin(), unit_.after_entry.end());
        if (traits.has_loop_check) body.push_back(call("glisk_check_loops") + ';');
        return body;
    }

    // They run before main, so `uint slot = atomicAdd(count, 1u);` would count the threads that the guard turns away.
    void find_initializers() {
        for (const Item& item : syntax_.items()) {
            if (item.has("const") || item.has("uniform")) continue;
            for (const Declarator& declarator : item.declarators) {
                if (!may_touch_memory(declarator.initializer)) continue;
                if (std::optional<std::string> type = operand_type(item, declarator)) {
                    initializers_.push_back({&item, declarator.initializer, std::move(*type)});
                } else if (unit_.shader.traits.unguardable.empty()) {
                    unit_.shader.traits.unguardable =
                        detail::concat("initialises the global '", syntax_[declarator.name].text, "' before main");
                }
            }
        }
    }

    /// The variable's whole type, if its initialiser can be made an operand of `?:`.
    [[nodiscard]] std::optional<std::string> operand_type(const Item& item, const Declarator& declarator) const {
        const TokenSpan value = syntax_[declarator.initializer];
        if (!item.members.empty() || std::find(value.begin() + 1, value.end(), "{") != value.end()) return std::nullopt;
        std::string type(item.type);
        for (const Range& size : declarator.dimensions) {
            const std::optional<std::size_t> listed = syntax_.list_size(declarator.initializer);
            if (size.empty() && (!listed || &size != &declarator.dimensions.front())) return std::nullopt;
            type += '[' + (size.empty() ? std::to_string(listed.value_or(0)) : spell(syntax_[size])) + ']';
        }
        return type;
    }

    void guard_initializers(const std::string& condition) {
        for (const auto& [item, value, type] : initializers_) {
            const std::string unset = detail::concat(unset_prefix, value.begin);
            unit_.edits.insert(item->tokens.begin, detail::concat(type, ' ', unset, "; "));
            unit_.edits.insert(value.begin, condition + " ? ");
            unit_.edits.insert(value.end, " : " + unset);
            if (syntax_[value.begin] != "{") continue;
            unit_.edits.replace({value.begin, value.begin + 1}, type + '(');
            unit_.edits.replace({value.end - (syntax_[value.end - 2] == "," ? 2 : 1), value.end}, ")");
        }
    }

    [[nodiscard]] bool may_touch_memory(Range code) const {
        for (std::size_t i = code.begin; i < code.end; ++i) {
            if (!syntax_.is_name(i)) continue;
            const auto found = unit_.declaration_of.find(syntax_[i].text);
            if (found != unit_.declaration_of.end() &&
                unit_.shader.declarations[found->second].kind != ParameterKind::uniform)
                return true;
            if (unit_.functions.contains(syntax_[i].text)) return true;
        }
        return false;
    }

    // Whichever grid and driver are in use now, so that a shader which compiles once compiles always.
    void refuse_if_ours(const Token& token) const {
        if (token.text.starts_with(unset_prefix) ||
            is_one_of(token.text,
                      {renamed_main, threads_uniform, grid_block, loop_check_block, loop_check_uniform,
                       "glisk_grid_threads", "glisk_grid_groups", "glisk_loop_was_cut", "glisk_check_loops",
                       "glisk_group_number", "glisk_group_exists", "glisk_group_count", "glisk_group_id",
                       "glisk_global_id", "glisk_in_bounds", "glisk_dispatch_size", "glisk_never", "glisk_fence"}))
            unit_.sources.fail(token.where, "the name '", token.text,
                               "' is glisk's own; choose one that does not start with '", reserved_prefix, "'");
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
    std::vector<Initializer> initializers_;
};

} // namespace

void wrap_entry_point(Unit& unit) { Wrapper(unit).run(); }

} // namespace glisk::source
