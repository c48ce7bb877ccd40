#include "runtime/connect.hpp"

#include "gl/capabilities.hpp"
#include "platform/candidates.hpp"
#include "platform/system.hpp"
#include "support/text.hpp"

#include <algorithm>

namespace glisk {
namespace detail {
namespace {

constexpr int required_version = 430;

// Keeps a context current for a scope, then gives back whichever was before.
class Visit {
public:
    explicit Visit(const platform::NativeContext& context) : displaced_(context.make_current(platform::Keep::any)) {
        if (!displaced_) fail(Errc::no_context, "its context could not be made current");
    }
    Visit(const Visit&) = delete;
    Visit& operator=(const Visit&) = delete;
    ~Visit() { displaced_->give_back(); }

private:
    std::optional<platform::Displaced> displaced_;
};

Connection examine(const gl::Loader& loader, const ContextOptions& options) {
    Connection connection{nullptr, gl::load_functions(loader), {}};
    if (connection.gl.GetString == nullptr)
        fail(Errc::no_context, "no OpenGL context is current on this thread, or the loader does not give glGetString");
    const DeviceInfo device = gl::query_device(connection.gl);
    if (device.gl_version < required_version)
        fail(Errc::no_context, device.name, " gives version ", device.driver,
             ", but compute shaders need desktop OpenGL 4.3");
    if (connection.gl.DispatchCompute == nullptr) fail(Errc::no_context, "the loader does not give glDispatchCompute");
    connection.info = gl::query_capabilities(connection.gl, device, options);
    return connection;
}

Connection connect(const platform::Candidate& candidate, const ContextOptions& options) {
    std::unique_ptr<platform::NativeContext> native = candidate.open();
    Connection connection = [&] {
        const Visit visit(*native);
        return examine([&](const char* name) { return native->function(name); }, options);
    }();
    connection.native = std::move(native);
    connection.info.platform = candidate.platform;
    return connection;
}

// Offers each working device to `take` until it returns true. Returns a line for each attempt that failed.
std::string for_each_device(const ContextOptions& options, const std::function<bool(Connection&)>& take) {
    const Turns::Turn turn = Turns::take_if_any_joined();
    std::string failures;
    int found = 0;
    for (const auto& group : platform::candidates(options.backend)) {
        for (const platform::Candidate& candidate : group) {
            Connection connection;
            try {
                connection = connect(candidate, options);
            } catch (const Error& error) {
                failures +=
                    concat("  ", candidate.platform, candidate.detail.empty() ? "" : " (" + candidate.detail + ")",
                           ": ", error.what(), '\n');
                continue;
            }
            connection.info.index = candidate.platform == "GLFW" ? -1 : found;
            ++found;
            if (take(connection)) return failures;
        }
        if (found > 0) break;
    }
    return failures;
}

bool is_chosen(const DeviceInfo& device, const std::string& choice) {
    if (choice == std::to_string(device.index)) return true;
    // A longer number is part of a name, such as 4090.
    const bool is_index = choice.size() <= 2 && choice.find_first_not_of("-0123456789") == std::string::npos;
    return choice.empty() || (!is_index && lower_case(device.name + ' ' + device.vendor).contains(lower_case(choice)));
}

Connection choose_device(const ContextOptions& options) {
    const std::string& choice = options.device.text;
    Connection best;
    std::string seen;
    const std::string failures = for_each_device(options, [&](Connection& connection) {
        const bool is_software = connection.info.is_software;
        seen += concat("  ", static_cast<const DeviceInfo&>(connection.info), '\n');
        if (!is_chosen(connection.info, choice) || (is_software && options.require_hardware)) return false;
        if (!best.native || !is_software) best = std::move(connection);
        return !is_software || !choice.empty();
    });
    if (best.native) return best;
    if (seen.empty())
        fail(Errc::no_context, "no OpenGL 4.3 context could be made. Tried:\n", failures,
             platform::no_context_advice());
    fail(Errc::no_device, options.require_hardware ? "no hardware device" : "no device",
         choice.empty() ? " was found" : " matches '" + choice + "'", ". There are:\n", seen,
         failures.empty() ? "" : "These failed:\n" + failures,
         options.require_hardware ? platform::no_context_advice() : "");
}

} // namespace

ContextOptions with_environment(ContextOptions options) {
    using platform::environment;
    if (options.device.text.empty()) options.device = environment("GLISK_DEVICE");
    if (options.shader_cache.empty()) options.shader_cache = environment("GLISK_SHADER_CACHE");
    options.plain_gl43 = options.plain_gl43 || environment("GLISK_PLAIN_GL43") == "1";
    options.portable = options.portable || environment("GLISK_PORTABLE") == "1";
    options.plain_gl43 = options.plain_gl43 || options.portable;
    options.checked = options.checked || environment("GLISK_CHECK") == "1";
    options.check_races = options.check_races && environment("GLISK_CHECK_RACES") != "0";
    const std::string tuning = environment("GLISK_TUNING");
    if (options.tuning == Tuning::automatic && !tuning.empty()) {
        if (tuning != "cpu" && tuning != "gpu")
            fail(Errc::invalid_value, "GLISK_TUNING is '", tuning, "', but must be 'cpu' or 'gpu'");
        options.tuning = tuning == "cpu" ? Tuning::cpu : Tuning::gpu;
    }
    return options;
}

std::shared_ptr<ContextCore> open_context(const ContextOptions& options) {
    Connection connection = choose_device(options);
    const Visit visit(*connection.native);
    return std::make_shared<ContextCore>(std::move(connection), options);
}

std::shared_ptr<ContextCore> adopt_context(const gl::Loader& loader, const ContextOptions& options) {
    Connection connection = examine(loader, options);
    connection.info.platform = "adopted";
    if (options.require_hardware && connection.info.is_software)
        fail(Errc::no_device, "hardware is required, but the host's context runs on ", connection.info.name);
    return std::make_shared<ContextCore>(std::move(connection), options);
}

} // namespace detail

std::vector<DeviceInfo> devices() {
    std::vector<DeviceInfo> list;
    detail::for_each_device({.backend = Backend::egl}, [&](const detail::Connection& connection) {
        list.push_back(connection.info);
        return false;
    });
    return list;
}

} // namespace glisk
