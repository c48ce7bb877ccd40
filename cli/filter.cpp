#include "commands.hpp"
#include "pipeline.hpp"
#include "progress.hpp"
#include "support/text.hpp"

#include <CLI/App.hpp>

namespace glisk::cli {
namespace {

struct FilterCommand {
    std::vector<std::string> words; ///< Inputs and steps.
    std::string output;
    FileRequest files;
    SaveOptions save;
};

void run_filter_command(FilterCommand command, const ContextOptions& context) {
    std::vector<Step> steps;
    for (const std::string& word : command.words) {
        if (!command.files.inputs.empty() && is_step(word)) {
            steps.push_back(parse_step(word));
        } else {
            command.files.inputs.emplace_back(word);
        }
    }
    command.files.output = command.output;
    const FilePlan plan = plan_files(command.files);

    const Context gpu(context);
    for (const Step& step : steps)
        if (step.prepare) step.prepare(gpu);
    if (!plan.folder.empty()) std::filesystem::create_directories(plan.folder);

    std::vector<std::string> faults;
    ProgressBar progress(plan.jobs.size());
    run_pipeline(gpu, plan.jobs, steps, command.save, [&](const std::string& fault) {
        if (!fault.empty()) faults.push_back(fault);
        progress.advance(!fault.empty());
    });
    if (faults.empty()) return;
    if (plan.jobs.size() == 1) throw std::runtime_error(faults.front());
    std::string report = detail::concat(faults.size(), " of ", plan.jobs.size(), " files failed:");
    for (const std::string& fault : faults) report += "\n  " + fault;
    throw std::runtime_error(report);
}

} // namespace

void add_filter_command(CLI::App& program, const ContextOptions& context) {
    const auto given = std::make_shared<FilterCommand>();
    CLI::App& command = *program.add_subcommand("filter", "Run a chain of steps over images");
    command
        .add_option("inputs_and_steps", given->words, "PNG, JPEG, BMP, TGA, HDR or PNM files, or folders; then steps")
        ->type_name("")
        ->required();
    command.add_option("-o,--output", given->output, "A .png, .jpg, .bmp, .tga or .hdr file, or a folder")
        ->type_name("PATH")
        ->required();
    command.add_option("--type", given->files.type, "Of the files in an output folder; else each keeps its own")
        ->check(CLI::IsMember({"png", "jpg", "bmp", "tga", "hdr"}));
    command.add_flag("--overwrite-input", given->files.overwrite_input, "Allow a result to replace its own input");
    command.add_option("--quality", given->save.quality, "Of a JPEG")->check(CLI::Range(1, 100))->capture_default_str();
    command.add_option("--compression", given->save.compression, "Of a PNG")
        ->check(CLI::Range(0, 9))
        ->capture_default_str();
    command.footer(describe_steps() + "\nExamples:\n  glisk filter in.jpg -o out.png resize:50% blur:2 my.comp\n"
                                      "  glisk filter photos -o small --type jpg fit:800x800");
    command.callback([given, &context] { run_filter_command(*given, context); });
}

} // namespace glisk::cli
