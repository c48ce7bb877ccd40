#include "kernel/variants.hpp"

#include "kernel/captured.hpp"

namespace glisk::tracer {
namespace {

bool share_memory(const Argument& first, const Argument& second) {
    const auto* a = std::get_if<detail::BufferArgument>(&first.content());
    const auto* b = std::get_if<detail::BufferArgument>(&second.content());
    if (a != nullptr && b != nullptr) return a->range.storage == b->range.storage && a->range.overlaps(b->range);
    const auto* c = std::get_if<detail::ImageArgument>(&first.content());
    const auto* d = std::get_if<detail::ImageArgument>(&second.content());
    return c != nullptr && d != nullptr && c->range.storage == d->range.storage &&
           ImageView(c->range).overlaps(ImageView(d->range));
}

} // namespace

std::vector<Usage> default_usages(const Trace& trace) {
    std::vector<Usage> usages;
    usages.reserve(trace.parameters.size());
    for (const int index : trace.parameters) usages.push_back(default_usage(trace.global(index)));
    return usages;
}

KernelCore::State::State(const Context& gpu, Trace trace, KernelOptions options, bool may_share_programs)
    : gpu_(gpu), trace_(std::move(trace)), options_(std::move(options)), may_share_programs_(may_share_programs),
      defaults_(default_usages(trace_)) {}

KernelText KernelCore::State::print(std::span<const Usage> usages, bool is_checked) const {
    return print_kernel(trace_, usages, options_.names, options_.local_size, is_checked);
}

ProgramOptions KernelCore::State::program_options() const {
    return {.include_paths = options_.include_paths, .modules = options_.modules, .label = options_.label};
}

const std::string& KernelCore::State::glsl() {
    if (!glsl_.empty()) return glsl_;
    const KernelText text = print(defaults_, false);
    return glsl_ = text.needs_glisk ? program().glsl() : plain_text(text.marked);
}

const KernelCore::State::Variant& KernelCore::State::variant_for(const std::vector<Usage>& usages) {
    for (const Variant& known : variants_)
        if (known.usages == usages) return known;

    Variant variant{usages};
    const std::string text =
        gpu_->local<CapturedValues>().text_for(print(usages, gpu_->options().checked).marked, variant.captured);
    const auto compile = [&] { return Program(*gpu_, text, program_options()); };
    std::string key = text + '\0' + options_.label;
    for (const Module& module : options_.modules) key += '\0' + module.name + '\0' + module.text;
    for (const std::filesystem::path& path : options_.include_paths) key += '\0' + path.string();
    variant.program =
        may_share_programs_ ? gpu_->cached_program(key, compile) : std::make_shared<const Program>(compile());
    return variants_.emplace_front(std::move(variant));
}

std::string KernelCore::State::name_of(std::size_t position) const {
    if (position < options_.names.size()) return options_.label + ": '" + options_.names[position] + '\'';
    return options_.label + ": argument " + std::to_string(position + 1);
}

Format KernelCore::State::checked_format(std::size_t position, const detail::ImageRange& image) const {
    const FormatInfo& given = format_info(image.format);
    const FormatInfo& usual = format_info(defaults_[position].format);
    // The program says why another format cannot be bound.
    if (!given.is_storage) return usual.format;
    if ((given.is_integer() || usual.is_integer()) && given.type != usual.type)
        detail::fail(Errc::format_mismatch, name_of(position), " is ", image.format, ", so its parameter must be ",
                     given.type == ChannelType::sint ? "an IImage"
                     : given.is_integer()            ? "a UImage"
                                                     : "an Image");
    return image.format;
}

// Gives the index of the slice's first element, or first word, in the range that is bound.
int KernelCore::State::add_buffer(std::size_t position, const Argument& given) {
    const auto& buffer = std::get<detail::BufferArgument>(given.content());
    const std::size_t alignment = gpu_->info().limits.storage_alignment;
    const std::size_t offset = buffer.range.bytes == 0 ? 0 : buffer.range.offset;
    Usage& usage = usages_[position];
    if (!usage.is_words && offset % alignment == 0) {
        arguments_.push_back(given);
        return 0;
    }

    // Step back to where both the driver can bind and an element would start. Failing that, read words.
    const std::size_t size = buffer.type->size;
    std::size_t before = offset % alignment;
    for (std::size_t steps = 0; !usage.is_words && before % size != 0 && before < offset && steps < size; ++steps)
        before += alignment;
    if (before % size != 0) usage.is_words = true;
    if (usage.is_words) before = offset % alignment;
    usage.is_shifted = before != 0;

    const detail::BufferRange range{buffer.range.storage, buffer.range.offset - before, buffer.range.bytes + before};
    arguments_.push_back(buffer.is_writable ? Argument(View<std::byte>(range))
                                            : Argument(View<const std::byte>(range)));
    return int(before / (usage.is_words ? 4 : size));
}

// Only an argument that the kernel writes makes sharing matter.
void KernelCore::State::mark_aliases(std::span<const Argument> given) {
    for (std::size_t i = 0; i < given.size(); ++i)
        for (std::size_t j = 0; j < i; ++j) {
            if (!share_memory(given[i], given[j])) continue;
            if (is_written_.empty()) is_written_ = print(defaults_, false).is_written;
            if (!is_written_[i] && !is_written_[j]) continue;
            for (const std::size_t k : {i, j})
                if (usages_[k].alias == none) usages_[k].alias = int(k);
            const int kept = std::min(usages_[i].alias, usages_[j].alias);
            const int joined = std::max(usages_[i].alias, usages_[j].alias);
            for (Usage& usage : usages_)
                if (usage.alias == joined) usage.alias = kept;
        }
}

// The first of the buffers that share memory binds a range over all of them.
void KernelCore::State::add_aliased_buffer(std::size_t position, std::span<const Argument> given) {
    Usage& usage = usages_[position];
    usage.is_words = usage.is_shifted = true;
    const auto& own = std::get<detail::BufferArgument>(given[position].content());
    std::size_t begin = own.range.offset;
    std::size_t end = begin;
    for (std::size_t i = 0; i < given.size(); ++i) {
        if (usages_[i].alias != usage.alias) continue;
        const detail::BufferRange& range = std::get<detail::BufferArgument>(given[i].content()).range;
        begin = std::min(begin, range.offset);
        end = std::max(end, range.offset + range.bytes);
    }
    begin -= begin % gpu_->info().limits.storage_alignment;
    if (usage.alias == int(position)) arguments_.emplace_back(View<std::byte>({own.range.storage, begin, end - begin}));
    extents_.push_back(int((own.range.offset - begin) / 4));
    extents_.push_back(int(own.range.bytes / own.type->size));
}

const Program& KernelCore::State::prepare(std::span<const Argument> given) {
    usages_ = defaults_;
    extents_.clear();
    mark_aliases(given);
    for (std::size_t i = 0; i < given.size(); ++i) {
        const Global& parameter = trace_.global(trace_.parameters[i]);
        if (parameter.is(Parameter::Role::array)) {
            const detail::BufferRange& range = std::get<detail::BufferArgument>(given[i].content()).range;
            if (range.bytes != 0 && range.offset % 4 != 0)
                detail::fail(Errc::misaligned, name_of(i), " starts at byte ", range.offset,
                             ", but GLSL reads buffers in words; start it at a multiple of 4");
            if (usages_[i].alias != none) {
                add_aliased_buffer(i, given);
            } else if (const int first = add_buffer(i, given[i]); first != 0) {
                extents_.push_back(first);
            }
        } else if (usages_[i].is_words) {
            const auto& value = std::get<detail::ValueArgument>(given[i].content());
            std::vector<std::uint32_t> words((value.bytes.size() + 3) / 4);
            std::memcpy(words.data(), value.bytes.data(), value.bytes.size());
            arguments_.emplace_back(words);
        } else {
            if (parameter.is(Parameter::Role::image))
                usages_[i].format = checked_format(i, std::get<detail::ImageArgument>(given[i].content()).range);
            arguments_.push_back(given[i]);
        }
    }
    const Variant& variant = variant_for(usages_);
    for (const int extent : extents_) arguments_.emplace_back(extent);
    arguments_.insert(arguments_.end(), variant.captured.begin(), variant.captured.end());
    return *variant.program;
}

void dispatch_once(const Context& gpu, Trace trace, const KernelOptions& options, Extent threads,
                   std::span<const Argument> arguments) {
    KernelCore::State(gpu, std::move(trace), options).launch(arguments, [&](const Program& program, Arguments list) {
        program.dispatch(threads, list);
    });
}

} // namespace glisk::tracer
