// The whole source layer. Form feeds part the input into the shader, the module "lib/a", and the value of the define D.

#include "source/shader.hpp"
#include "target.hpp"

namespace {

namespace source = glisk::source;

std::string take_part(std::string_view& input) {
    const std::string_view part = input.substr(0, input.find('\f'));
    input.remove_prefix(std::min(part.size() + 1, input.size()));
    return std::string(part);
}

// Only an absolute path could lead an #include to the disk.
bool may_name_a_file(std::string_view input) {
    for (const std::string_view start : {"\"/", "</", "\"\\", "<\\"})
        if (input.contains(start)) return true;
    return false;
}

void prepare_and_inspect(const source::Request& request) {
    std::vector<std::filesystem::path> files;
    const source::Shader shader = source::prepare(request, files);
    fuzz::require(files.empty(), "nothing is read from the disk");
    fuzz::require(!shader.text.contains('\0'), "the driver sees all of the text");
    fuzz::require(std::size_t(std::count(shader.text.begin(), shader.text.end(), '\n')) == shader.lines->lines.size(),
                  "each line of the text has a location");
    for (const source::Site& site : shader.instrumentation.sites) {
        const std::vector<std::uint32_t> arguments(site.format.words(), source::poison);
        (void)shader.lines->sources.describe(site.where, site.format.render(arguments));
    }
}

} // namespace

void fuzz::shader(std::string_view input) {
    if (may_name_a_file(input)) return;
    const std::string text = take_part(input);
    glisk::ProgramOptions options{.modules = {{"lib/a", take_part(input)}}};
    options.defines = {{"HALF", 0.5}, {"THIRD", 1. / 3}, {"D", std::string(input)}};
    static const std::string extensions[] = {"GL_ARB_shader_ballot", "GL_KHR_shader_subgroup_basic"};
    try {
        prepare_and_inspect({text, "fuzz.comp", {}, options, {}});
        if (text.contains("_id")) options.constants = {{0, 3}};
        prepare_and_inspect(
            {text, "fuzz.comp", {}, options, {460, extensions, true}, source::Grid::folded, {true, true}});
    } catch (const glisk::Error& error) {
        require(*error.what() != '\0', "an error has a message");
    }
}
