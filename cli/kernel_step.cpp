#include "kernel_step.hpp"

#include "commands.hpp"
#include "numbers.hpp"
#include "support/text.hpp"

#include <glisk/filter/colour.hpp>
#include <glisk/program.hpp>

#include <algorithm>
#include <map>

namespace glisk::cli {
namespace {

using Settings = std::map<std::string, std::string>;

Format declared_format(const Parameter& image, Format otherwise) {
    const auto found = std::ranges::find(formats(), image.format, &FormatInfo::name);
    return found == formats().end() ? otherwise : found->format;
}

/// With fewer than three channels, a picture is grey.
void convert_picture(const ImageView& from, const ImageView& to) {
    const bool has_grey = std::min(format_info(from.format()).channels, format_info(to.format()).channels) < 3;
    return has_grey ? grey(from, to) : convert(from, to);
}

Image picture_as(const ImageView& image, Format format) {
    Image result = Image::scratch(image.context(), {.size = image.size(), .format = format});
    convert_picture(image, result);
    return result;
}

class UserKernel {
public:
    UserKernel(const Context& gpu, const std::filesystem::path& file, const Settings& settings)
        : program_(Program::load(gpu, file)) {
        std::vector<const Parameter*> written;
        for (const Parameter& parameter : program_.reflection().parameters) {
            const bool is_picture = parameter.kind == ParameterKind::image || parameter.kind == ParameterKind::sampler;
            if (is_picture && parameter.is_active) (parameter.is_written ? written : sources_).push_back(&parameter);
        }
        if (written.size() != 1)
            throw UsageError(
                detail::concat(file.string(), " writes ", written.size(), " images, but a step writes one"));
        target_ = written.front();
        for (const auto& [name, text] : settings) {
            const Numbers numbers = parse_numbers(text, name);
            uniforms_.emplace_back(name, Argument(type_of(numbers.scalar), true, numbers.bytes));
        }

        // A missing or mistyped argument is then one error, and not one for each file.
        const Image sample(gpu, {.size = {1, 1}});
        with_arguments(sample, [&](Arguments arguments) { (void)program_.bind(arguments); });
    }

    void apply(Picture& picture) const {
        Image result =
            with_arguments(picture.image, [&](Arguments arguments) { program_.dispatch(picture.size, arguments); });
        const FormatInfo& format = format_info(result.format());
        const bool can_be_saved = format.channels == 4 && format.channel_bits != 0 && format.type != ChannelType::snorm;
        picture.image = can_be_saved ? std::move(result) : picture_as(result, picture.image.format());
    }

private:
    /// Returns the target. It begins as the picture, so a kernel may change it in place or leave pixels out.
    Image with_arguments(const ImageView& picture, const std::function<void(Arguments)>& use) const {
        Image target = picture_as(picture, declared_format(*target_, picture.format()));
        std::vector<NamedArgument> arguments = uniforms_;
        arguments.emplace_back(target_->name, target);
        std::vector<Image> converted;
        for (const Parameter* source : sources_) {
            const Format format = declared_format(*source, picture.format());
            if (format != picture.format()) converted.push_back(picture_as(picture, format));
            arguments.emplace_back(source->name, format == picture.format() ? picture : converted.back());
        }
        use(arguments);
        return target;
    }

    Program program_;
    const Parameter* target_ = nullptr;
    std::vector<const Parameter*> sources_;
    std::vector<NamedArgument> uniforms_;
};

} // namespace

Step kernel_step(const std::filesystem::path& file, StepArguments& arguments) {
    Settings settings;
    for (std::string name; arguments.left() > 0;) {
        const std::string word = arguments.word("VALUE");
        if (const std::size_t equals = word.find('='); equals != std::string::npos) {
            name = word.substr(0, equals);
            if (!settings.emplace(name, word.substr(equals + 1)).second)
                throw UsageError("'" + name + "' is set twice");
        } else if (name.empty()) {
            throw UsageError("'" + word + "' needs the name of a uniform, as in strength=" + word);
        } else {
            settings[name] += ',' + word;
        }
    }
    const auto kernel = std::make_shared<std::optional<UserKernel>>();
    return {.apply = [=](Picture& picture) { kernel->value().apply(picture); },
            .prepare = [=](const Context& gpu) { kernel->emplace(gpu, file, settings); }};
}

} // namespace glisk::cli
