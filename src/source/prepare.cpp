#include "source/passes.hpp"

namespace glisk::source {

Shader prepare(const Request& request, std::vector<std::filesystem::path>& files) {
    const auto map = std::make_shared<LineMap>();
    map->name = request.name;
    Preprocessed preprocessed = preprocess(request, map->sources, files);
    const Syntax syntax(std::move(preprocessed.tokens), map->sources);

    Unit unit{request, map->sources, preprocessed, syntax, Edits(syntax, map->sources)};
    for (const auto pass :
         {find_reachable_code, fit_dialect, resolve_constants, scan_declarations, trace_uses, wrap_entry_point})
        pass(unit);

    unit.shader.text = unit.edits.print(map->lines);
    unit.shader.lines = map;
    return std::move(unit.shader);
}

} // namespace glisk::source
