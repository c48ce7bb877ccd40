#include "shader_options.hpp"
#include "support/scalars.hpp"
#include "support/text.hpp"

#include <CLI/App.hpp>
#include <nlohmann/json.hpp>

#include <iostream>

namespace glisk::cli {
namespace {

using Json = nlohmann::ordered_json;

Json to_json(const Variable& variable) {
    return {{"name", variable.name},
            {"type", detail::shape_name(variable.shape)},
            {"offset", variable.offset},
            {"count", variable.count},
            {"array_stride", variable.array_stride},
            {"matrix_stride", variable.matrix_stride},
            {"row_major", variable.is_row_major},
            {"outer_count", variable.outer_count},
            {"outer_stride", variable.outer_stride}};
}

Json to_json(const Parameter& parameter) {
    Json variables = Json::array();
    for (const Variable& variable : parameter.variables) variables.push_back(to_json(variable));
    return {{"name", parameter.name},
            {"kind", detail::concat(parameter.kind)},
            {"instance", parameter.instance},
            {"type", parameter.type},
            {"format", parameter.format},
            {"count", parameter.count},
            {"active", parameter.is_active},
            {"optional", parameter.is_optional},
            {"written", parameter.is_written},
            {"fixed_bytes", parameter.fixed_bytes},
            {"array_stride", parameter.array_stride},
            {"variables", variables}};
}

Json to_json(const std::string& file, const Reflection& reflection) {
    Json parameters = Json::array();
    for (const Parameter& parameter : reflection.parameters) parameters.push_back(to_json(parameter));
    Json constants = Json::array();
    for (const ConstantInfo& constant : reflection.constants)
        constants.push_back(
            {{"name", constant.name}, {"id", constant.id}, {"type", constant.type}, {"value", constant.value}});
    const Extent size = reflection.local_size;
    return {{"file", file},
            {"local_size", {size.x, size.y, size.z}},
            {"guarded", reflection.is_guarded},
            {"parameters", parameters},
            {"constants", constants}};
}

struct CheckCommand {
    std::vector<std::string> files;
    ShaderOptions shader;
    bool as_json = false;

    void run(const ContextOptions& context) const {
        const Context gpu = shader.make_context(context);
        Json results = Json::array();
        bool has_failed = false;
        for (const std::string& file : files) {
            try {
                const Program program = shader.load(gpu, file);
                results.push_back(to_json(file, program.reflection()));
                if (!as_json) std::cout << file << ": " << program.reflection();
            } catch (const Error& error) {
                report(file, error);
                results.push_back({{"file", file}, {"error", error.what()}});
                has_failed = true;
            }
        }
        if (as_json) std::cout << results.dump(2, ' ', false, Json::error_handler_t::replace) << '\n';
        if (has_failed) throw Reported();
    }
};

} // namespace

void add_check_command(CLI::App& program, const ContextOptions& context) {
    const auto check = std::make_shared<CheckCommand>();
    CLI::App* command =
        program.add_subcommand("check", "Compile shaders, and print their parameters with each block's offsets");
    command->add_option("files", check->files, "Compute shaders")->type_name("FILE")->required();
    command->add_flag("--json", check->as_json, "Print an array with one object for each file");
    check->shader.add_to(*command);
    command->callback([check, &context] { check->run(context); });
}

} // namespace glisk::cli
