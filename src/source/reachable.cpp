#include "source/passes.hpp"

namespace glisk::source {
namespace {

bool can_be_entry(const Item* function) { return function->type == "void" && function->members.empty(); }

[[noreturn]] void refuse_missing_entry(const Unit& unit) {
    const Syntax& syntax = unit.syntax;
    const std::string& entry = unit.request.options.entry_point;
    if (const std::optional<std::size_t> problem = syntax.first_problem())
        unit.sources.fail(syntax[*problem].where, "syntax error at '", syntax[*problem].text,
                          "'; is a ';' missing before it?");
    if (const auto found = unit.functions.find(entry); found != unit.functions.end())
        unit.sources.fail(syntax[found->second.front()->tokens.begin].where,
                          "the entry point must be declared as 'void ", entry, "()'");
    std::vector<std::string> candidates;
    for (const Item& item : syntax.items())
        if (!item.body.empty() && can_be_entry(&item)) candidates.emplace_back(syntax.names(item).front());
    detail::fail(Errc::compile_failed, unit.request.name, ": error: there is no entry point 'void ", entry, "()'",
                 syntax.size() == 0 ? "; the shader has no code" : "",
                 candidates.empty() ? "" : "; entry_point could be " + detail::quoted_list(candidates, "or"));
}

} // namespace

void find_reachable_code(Unit& unit) {
    const Syntax& syntax = unit.syntax;
    for (const Item& item : syntax.items()) {
        for (const std::string_view name : syntax.names(item)) unit.global_names.insert(name);
        if (!item.body.empty()) unit.functions[syntax.names(item).front()].push_back(&item);
        // Any subroutine may be chosen at run time.
        if (!item.body.empty() && item.has("subroutine")) unit.reachable.push_back({item.body, &item});
        for (const Declarator& declarator : item.declarators)
            if (!declarator.initializer.empty()) unit.reachable.push_back({declarator.initializer});
    }

    const auto entries = unit.functions.find(unit.request.options.entry_point);
    if (entries == unit.functions.end()) refuse_missing_entry(unit);
    const auto entry = std::find_if(entries->second.begin(), entries->second.end(), can_be_entry);
    if (entry == entries->second.end()) refuse_missing_entry(unit);
    unit.reachable.push_back({(*entry)->body, *entry});

    // Without types, a call reaches every overload of its name.
    std::unordered_set<std::string_view> called;
    for (std::size_t next = 0; next < unit.reachable.size(); ++next) {
        const Range tokens = unit.reachable[next].tokens;
        for (std::size_t i = tokens.begin; i < tokens.end; ++i) {
            if (!syntax.is_call(i) || !called.insert(syntax[i].text).second) continue;
            if (const auto found = unit.functions.find(syntax[i].text); found != unit.functions.end())
                for (const Item* function : found->second) unit.reachable.push_back({function->body, function});
        }
    }
}

} // namespace glisk::source
