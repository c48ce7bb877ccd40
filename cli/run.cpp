#include "image_data.hpp"
#include "npy.hpp"
#include "run_arguments.hpp"
#include "shader_options.hpp"
#include "support/scalars.hpp"
#include "support/text.hpp"

#include <glisk/image_file.hpp>
#include <glisk/profiler.hpp>
#include <glisk/testing.hpp>

#include <CLI/App.hpp>

#include <iostream>

namespace glisk::cli {
namespace {

struct RunCommand {
    std::string file;
    std::vector<std::string> values;
    std::string threads;
    std::string groups;
    std::vector<std::string> prints;
    std::vector<std::string> saves;
    std::vector<std::string> expects;
    double tolerance = 0;
    std::uint64_t ulps = 0;
    bool is_timed = false;
    ShaderOptions shader;

    [[nodiscard]] Extent grid(const RunArguments& arguments) const {
        if (threads.empty() && groups.empty()) {
            if (const std::optional<Extent> size = arguments.written_image_size()) return *size;
            throw UsageError("give --threads or --groups; only a shader that writes an image has a default");
        }
        std::vector<std::size_t> sizes = parse_sizes(threads + groups, threads.empty() ? "--groups" : "--threads");
        sizes.resize(3, 1);
        return {sizes[0], sizes[1], sizes[2]};
    }

    [[nodiscard]] testing::Comparison compare(const RunArguments& arguments, const std::string& name,
                                              const std::string& value) const {
        const Image* image = arguments.image(name);
        if (image != nullptr && value.starts_with('@') && !is_npy(value))
            return testing::compare_golden(*image, value.substr(1), {tolerance, 0, ulps});
        if (image != nullptr && value.starts_with('@')) {
            Parameter like;
            like.name = name;
            like.type = detail::concat("image", image->kind());
            like.format = format_info(image->format()).name;
            return testing::compare(*image, make_image(image->context(), like, value), {tolerance, tolerance, ulps});
        }
        Numbers actual = arguments.read(name);
        if (size_of(actual.scalar) < 4) actual = converted(actual, Scalar::int32, name);
        const Numbers expected = numbers_from(value, name);
        // A block of mixed types is read as doubles, but its floats must meet the expected values as floats.
        return testing::compare_bytes(actual.bytes,
                                      arguments.rounded_like(name, converted(expected, actual.scalar, name)).bytes,
                                      type_of(actual.scalar), {tolerance, tolerance, ulps});
    }

    // Returns whether every expectation held.
    [[nodiscard]] bool give_results(const RunArguments& arguments) const {
        for (const std::string& name : prints) std::cout << name << " = " << to_text(arguments.read(name)) << '\n';
        // Before saving, which may replace the file that is expected.
        bool has_passed = true;
        for (const std::string& word : expects) {
            const auto [name, value] = split_assignment(word);
            const testing::Comparison result = compare(arguments, name, value);
            (result ? std::cout : std::cerr) << file << ": " << name << ": " << result << '\n';
            has_passed = has_passed && result.agrees;
        }
        for (const std::string& word : saves) {
            const auto [name, target] = split_assignment(word);
            is_npy(target) ? save_npy(arguments.read(name), target) : save_image(*arguments.image(name), target);
        }
        return has_passed;
    }

    void check_outputs(const RunArguments& arguments) const {
        for (const std::string& name : prints) arguments.require_readable(name);
        for (const std::string& word : expects) arguments.require_readable(split_assignment(word).first);
        for (const std::string& word : saves) {
            const auto [name, target] = split_assignment(word);
            arguments.require_readable(name);
            if (!is_npy(target) && arguments.image(name) == nullptr)
                throw UsageError("the buffer '" + name + "' can only be saved as .npy, not as '" + target + "'");
        }
    }

    [[nodiscard]] bool run(const Context& gpu) const {
        const Program program = shader.load(gpu, file);
        const RunArguments arguments(program, values);
        const Binding binding = program.bind(arguments.list());
        check_outputs(arguments);
        const Extent size = grid(arguments);
        const auto dispatch = [&] { groups.empty() ? binding.dispatch(size) : binding.dispatch_groups(size); };
        dispatch();
        gpu.finish();
        const bool has_passed = give_results(arguments);
        if (!is_timed) return has_passed;

        // The first run may have included the driver's compiler. Each of these starts from the given values again.
        constexpr int timed_runs = 5;
        const Profiler profiler(gpu);
        for (int i = 0; i < timed_runs; ++i) {
            arguments.reset();
            const auto scope = profiler.scope("dispatch");
            dispatch();
        }
        gpu.finish();
        std::cout << profiler;
        return has_passed;
    }
};

} // namespace

void add_run_command(CLI::App& program, const ContextOptions& context) {
    const auto run = std::make_shared<RunCommand>();
    CLI::App* command = program.add_subcommand("run", "Run a shader once, then print, save or check its results");
    command->footer("Values:\n"
                    "  1,2,3            numbers for a uniform, a block or a member, in order and without padding\n"
                    "  @in.npy          the same from a NumPy file\n"
                    "  zeros:1024       a buffer of so many zeroed elements; just 'zeros' if its size is fixed\n"
                    "  @in.png          an image from a picture, or from a .npy file\n"
                    "  zeros:640x480    a zeroed image; ':rgba8' after it names a format that the shader does not");
    command->add_option("file", run->file, "A compute shader")->type_name("FILE")->required();
    command->add_option("values", run->values, "Its arguments")->type_name("NAME=VALUE");
    CLI::Option* threads = command
                               ->add_option("--threads", run->threads,
                                            "How many, such as 1024 or 640x480; by default the written image's size")
                               ->type_name("SIZE");
    command->add_option("--groups", run->groups, "Whole groups instead")->type_name("SIZE")->excludes(threads);
    command->add_option("--print", run->prints, "Print a buffer or an image")
        ->type_name("NAME")
        ->allow_extra_args(false);
    command->add_option("--save", run->saves, "Save one as .npy, or an image as a picture")
        ->type_name("NAME=FILE")
        ->allow_extra_args(false);
    command->add_option("--expect", run->expects, "Fail unless one has this value")
        ->type_name("NAME=VALUE")
        ->allow_extra_args(false);
    command->add_option("--tolerance", run->tolerance, "The error that --expect allows, relative for values past 1")
        ->type_name("X")
        ->check(CLI::NonNegativeNumber);
    command->add_option("--ulps", run->ulps, "Or so many steps of the number's type")
        ->type_name("N")
        ->check(CLI::NonNegativeNumber);
    command->add_flag("--time", run->is_timed, "Run five more times, and print the time on the device");
    run->shader.add_to(*command);
    command->callback([run, &context] {
        const Context gpu = run->shader.make_context(context);
        try {
            if (run->run(gpu)) return;
        } catch (const Error& error) {
            report(run->file, error);
        }
        throw Reported();
    });
}

} // namespace glisk::cli
