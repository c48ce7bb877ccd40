#include "shader_options.hpp"

#include "numbers.hpp"
#include "support/scalars.hpp"

#include <CLI/App.hpp>

#include <algorithm>
#include <iostream>

namespace glisk::cli {
namespace {

Specialization parse_constant(const std::string& word) {
    const auto [name, text] = split_assignment(word);
    const Numbers numbers = parse_numbers(text, name);
    if (numbers.size() != 1) throw UsageError("the constant '" + name + "' takes one number");
    const Number value =
        text == "true" || text == "false"
            ? Number(text == "true")
            : detail::visit_scalar(numbers.scalar, numbers.at(0), [](auto number) { return Number(number); });
    if (name.size() < 9 && std::all_of(name.begin(), name.end(), [](char c) { return c >= '0' && c <= '9'; }))
        return {std::stoi(name), value};
    return {name, value};
}

} // namespace

std::pair<std::string, std::string> split_assignment(const std::string& word) {
    const std::size_t sign = word.find('=');
    if (sign == 0 || sign == std::string::npos) throw UsageError("'" + word + "' must have the form NAME=VALUE");
    return {word.substr(0, sign), word.substr(sign + 1)};
}

void ShaderOptions::add_to(CLI::App& command) {
    command.add_option("-D,--define", defines_, "A macro")->type_name("NAME[=VALUE]")->allow_extra_args(false);
    command.add_option("-I,--include", include_paths_, "A folder for #include")
        ->type_name("FOLDER")
        ->allow_extra_args(false);
    command.add_option("--constant", constants_, "A specialization constant, by name or id")
        ->type_name("NAME=VALUE")
        ->allow_extra_args(false);
    command.add_option("--entry", entry_point_, "The function to run in place of main")->type_name("NAME");
    command.add_flag("--portable", is_portable_, "Allow only what every OpenGL 4.3 driver has");
    command.add_flag("--checked", is_checked_, "Check indices and shared memory while the shader runs");
}

Context ShaderOptions::make_context(ContextOptions shared) const {
    shared.portable = is_portable_;
    shared.checked = is_checked_;
    return Context(shared);
}

Program ShaderOptions::load(const Context& gpu, const std::string& file) const {
    ProgramOptions options{.include_paths = {include_paths_.begin(), include_paths_.end()},
                           .entry_point = entry_point_};
    for (const std::string& word : defines_) {
        const auto [name, value] = split_assignment(!word.contains('=') ? word + "=1" : word);
        options.defines.push_back({name, value});
    }
    for (const std::string& word : constants_) options.constants.push_back(parse_constant(word));
    return Program::load(gpu, file, options);
}

void report(const std::string& file, const std::exception& error) {
    const std::string_view message = error.what();
    const std::size_t colon = message.find(':', 2);
    const bool has_line = colon != std::string_view::npos && message.find_first_of("0123456789", colon) == colon + 1;
    std::cerr << (has_line || message.starts_with(file + ':') ? "" : file + ": ") << message
              << (message.ends_with('\n') ? "" : "\n");
}

} // namespace glisk::cli
