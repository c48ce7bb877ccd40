#include "commands.hpp"
#include "steps.hpp"

#include <glisk/error.hpp>
#include <glisk/image_file.hpp>

#include <CLI/App.hpp>

namespace glisk::cli {
namespace {

struct Job {
    std::string input;
    std::string output;
    std::vector<std::string> steps;
    bool overwrite_input = false;
    SaveOptions save;
};

FileType checked_output_type(const Job& job) {
    std::error_code no_such_file;
    if (!job.overwrite_input && std::filesystem::equivalent(job.input, job.output, no_such_file))
        throw UsageError(job.output + " is the input; name another file, or add --overwrite-input");
    try {
        return file_type_of(job.output);
    } catch (const Error& error) {
        throw UsageError(error.what());
    }
}

Transfer transfer_between(Format loaded, FileType saved) {
    const bool was_linear = format_info(loaded).type == ChannelType::floating;
    if (was_linear == (saved == FileType::hdr)) return Transfer::keep;
    return was_linear ? Transfer::linear_to_srgb : Transfer::srgb_to_linear;
}

void run(const Job& job, const ContextOptions& context) {
    std::vector<Step> steps;
    steps.reserve(job.steps.size());
    for (const std::string& text : job.steps) steps.push_back(parse_step(text));
    const FileType type = checked_output_type(job);

    const Context gpu(context);
    Pixels pixels = load_pixels(job.input, {.max_size = gpu.info().limits.texture_size});
    SaveOptions save = job.save;
    save.transfer = transfer_between(pixels.format, type);
    Image image = upload(gpu, pixels, job.input);
    std::vector<std::byte> profile = std::exchange(pixels, {}).icc_profile;

    for (const Step& step : steps) image = step(image);

    pixels = download(image);
    pixels.icc_profile = std::move(profile);
    save_pixels(pixels, job.output, save);
}

} // namespace

void add_filter_command(CLI::App& program, const ContextOptions& context) {
    const auto job = std::make_shared<Job>();
    CLI::App& command = *program.add_subcommand("filter", "Run a chain of steps over an image");
    command.add_option("input", job->input, "A PNG, JPEG, BMP, TGA, HDR or PNM file")->type_name("FILE")->required();
    command.add_option("steps", job->steps, "Run in order; with none, the image is converted")->type_name("STEP");
    command.add_option("-o,--output", job->output, "A .png, .jpg, .bmp, .tga or .hdr file")
        ->type_name("FILE")
        ->required();
    command.add_flag("--overwrite-input", job->overwrite_input, "Allow the output to be the input");
    command.add_option("--quality", job->save.quality, "Of a JPEG")->check(CLI::Range(1, 100))->capture_default_str();
    command.add_option("--compression", job->save.compression, "Of a PNG")
        ->check(CLI::Range(0, 9))
        ->capture_default_str();
    command.footer(describe_steps() + "\nExample:\n  glisk filter in.jpg -o out.png blur:3");
    command.callback([job, &context] { run(*job, context); });
}

} // namespace glisk::cli
