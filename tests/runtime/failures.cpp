// A driver that runs out of memory or loses its context, at each point where it can.

#include "common.hpp"
#include "io/pixels.hpp"

#include <glisk/algorithm.hpp>
#include <glisk/filter.hpp>

#include <map>

namespace {

using glisk::Context;
using glisk::shader::UInt;

constexpr int plenty = 1 << 30;
int allocations_left = plenty;
unsigned reset_status = 0;

// glisk asks an adopted context whether the storage is there, so a call that is dropped has failed.
template <int id, class... Arguments> void* rationed(void* function) {
    static void (*real)(Arguments...);
    real = reinterpret_cast<decltype(real)>(function);
    return reinterpret_cast<void*>(+[](Arguments... arguments) {
        if (allocations_left-- > 0) real(arguments...);
    });
}

Context failing_gpu() {
    allocations_left = plenty;
    reset_status = 0;
    gpu().barrier();
    return Context::adopt([](std::string_view name) {
        void* real = gpu().gl_function(name.data());
        if (name == "glBufferData") return rationed<0, unsigned, std::ptrdiff_t, const void*, unsigned>(real);
        if (name == "glBufferStorage") return rationed<1, unsigned, std::ptrdiff_t, const void*, unsigned>(real);
        if (name == "glTexStorage2D") return rationed<2, unsigned, int, unsigned, int, int>(real);
        if (name.starts_with("glGetGraphicsResetStatus")) return reinterpret_cast<void*>(+[] { return reset_status; });
        return real;
    });
}

/// All that the operations read and write.
struct Data {
    static constexpr std::size_t count = 5000;
    static constexpr glisk::Extent size{64, 48};

    explicit Data(const Context& context)
        : words(context, 4 * count), source(context, {.size = size}), target(context, {.size = size, .levels = 3}) {
        reset();
    }

    void reset() const {
        words.as<std::byte>().write(test::noise({4 * count, 1}, Format::rgba8).bytes);
        source.write(test::noise(size, Format::rgba8).bytes);
        target.fill(std::uint32_t{7});
    }

    [[nodiscard]] std::vector<Words> read() const {
        return {words.read(), source.read<std::uint32_t>(), target.read<std::uint32_t>(),
                target.level(2).read<std::uint32_t>()};
    }

    Buffer<std::uint32_t> words;
    Image source;
    Image target;
};

std::map<std::string, std::function<void()>> operations_on(const Data& data) {
    const auto keys = data.words.slice(0, Data::count);
    const auto rest = data.words.slice(Data::count);
    const glisk::ImageView source = data.source;
    const glisk::ImageView target = data.target;
    const Context& context = keys.context();
    return {
        {"buffer", [&context] { Buffer<int>(context, {1, 2}); }},
        {"image", [&context] { Image(context, {.size = {8, 8}}); }},
        {"read later", [=] { (void)keys.read_async().get(); }},
        {"overlapping copy", [=] { copy(rest.slice(0, 900), rest.slice(1, 900)); }},
        {"reduce", [=] { (void)glisk::reduce(keys); }},
        {"scan", [=] { glisk::inclusive_scan(keys, keys); }},
        {"select", [=] { glisk::copy_if(keys, keys, rest, [](UInt x) { return x % 2U == 0U; }); }},
        {"sort", [=] { glisk::sort_by_key(keys, rest.slice(0, Data::count)); }},
        {"sort wide values", [=] { glisk::sort_by_key(keys, rest.as<glm::uvec3>()); }},
        {"sort bytes", [=] { glisk::sort_by_key(keys, rest.as<std::uint8_t>().slice(1, Data::count)); }},
        {"blur in place", [=] { gaussian_blur(source, source, {.sigma = 9}); }},
        {"canny", [=] { canny(source, target); }},
        {"equalize", [=] { equalize(source, source); }},
        {"pyramid", [=] { mip_pyramid(target.level(0), target); }},
    };
}

} // namespace

TEST_CASE("whichever allocation fails, the call says so and has changed nothing") {
    const Context context = failing_gpu();
    const Data data(context);
    const std::vector<Words> before = data.read();
    for (const auto& [name, operation] : operations_on(data)) {
        INFO(name);
        operation();
        const std::vector<Words> after = data.read();
        data.reset();
        int failures = 0;
        for (;; ++failures) {
            CAPTURE(failures);
            context.release_scratch();
            allocations_left = failures;
            std::optional<glisk::Error> error;
            try {
                operation();
            } catch (const glisk::Error& thrown) {
                error = thrown;
            }
            allocations_left = plenty;
            CHECK((data.read() == (error ? before : after)));
            data.reset();
            if (!error) break;
            REQUIRE(error->code() == glisk::Errc::out_of_memory);
            REQUIRE(std::string_view(error->what()).ends_with("more memory than the driver can give"));
        }
        CHECK(failures > 0);
    }
}

TEST_CASE("once the context is lost, no call gives a result or replaces a file") {
    const Context context = failing_gpu();
    // OpenGL 4.3 has no way to ask.
    if (context.info().extensions.empty()) return;
    const Data data(context);
    const test::TempDir folder;
    const std::filesystem::path file = folder.write("old.png", "old");
    const auto pending = data.words.read_async();

    reset_status = 0x8255; // GL_UNKNOWN_CONTEXT_RESET
    SECTION("pending read") { REQUIRE_ERROR(pending.get(), context_lost, "reset", "make a new one"); }
    SECTION("reduce") { REQUIRE_ERROR(glisk::reduce(data.words), context_lost, "reset"); }
    SECTION("save") { REQUIRE_ERROR(save_image(data.source, file), context_lost, "old.png", "reset"); }
    SECTION("compile") { REQUIRE_ERROR(Program(context, "void main() { unknown; }"), context_lost, "reset"); }
    for (const auto& [name, operation] : operations_on(data)) {
        INFO(name);
        test::require_error(operation, glisk::Errc::context_lost);
    }
    CHECK(test::contents_of(file) == "old");
}
