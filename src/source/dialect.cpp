#include "source/dialect.hpp"

#include "source/literal.hpp"
#include "source/passes.hpp"

#include <charconv>

namespace glisk::source {
namespace {

// GLSL never narrows a double, so `float x = SCALE;` would fail for a define of 0.5.
std::string fit_double(std::string_view decimal, bool has_doubles) {
    decimal.remove_suffix(std::string_view("lf").size());
    double value = 0;
    std::from_chars(decimal.data(), decimal.data() + decimal.size(), value);
    return has_doubles ? literal(value) : std::string(decimal);
}

constexpr int lowest_version = 430;
constexpr std::string_view attributes_extension = "GL_EXT_control_flow_attributes";

constexpr std::string_view provided[] = {
    // By glisk.
    "GL_ARB_shading_language_include", "GL_EXT_samplerless_texture_functions", "GL_GOOGLE_cpp_style_line_directive",
    "GL_GOOGLE_include_directive", attributes_extension,
    // By GLSL 4.30.
    "GL_ARB_arrays_of_arrays", "GL_ARB_compute_shader", "GL_ARB_explicit_attrib_location",
    "GL_ARB_explicit_uniform_location", "GL_ARB_gpu_shader5", "GL_ARB_gpu_shader_fp64",
    "GL_ARB_separate_shader_objects", "GL_ARB_shader_atomic_counters", "GL_ARB_shader_bit_encoding",
    "GL_ARB_shader_image_load_store", "GL_ARB_shader_image_size", "GL_ARB_shader_storage_buffer_object",
    "GL_ARB_shading_language_420pack", "GL_ARB_shading_language_packing", "GL_ARB_texture_cube_map_array",
    "GL_ARB_texture_gather", "GL_ARB_texture_query_levels", "GL_ARB_uniform_buffer_object", "GL_EXT_gpu_shader5",
    "GL_EXT_shader_implicit_conversions", "GL_EXT_shader_non_constant_global_initializers", "GL_EXT_texture_buffer",
    "GL_EXT_texture_cube_map_array", "GL_NV_image_formats", "GL_OES_gpu_shader5", "GL_OES_shader_image_atomic",
    "GL_OES_texture_buffer", "GL_OES_texture_cube_map_array"};

// Harmless to ask for, but their macros would tell a shader that it is compiled for Vulkan.
bool is_vulkan_marker(std::string_view extension) { return extension == "GL_KHR_vulkan_glsl"; }

bool has_extension(const Dialect& dialect, std::string_view name) {
    return std::binary_search(dialect.extensions.begin(), dialect.extensions.end(), name);
}

/// A built-in function that an extension brings to versions before `version`.
struct LaterFunction {
    std::string_view name;
    int version;
    std::string_view extension;
    std::string_view suffix;
};

constexpr std::string_view vote = "GL_ARB_shader_group_vote";
constexpr std::string_view counter_ops = "GL_ARB_shader_atomic_counter_ops";
constexpr LaterFunction later_functions[] = {{"mix", 450, "GL_EXT_shader_integer_mix", ""},
                                             {"imageAtomicExchange", 450, "GL_ARB_ES3_1_compatibility", ""},
                                             {"imageSamples", 450, "GL_ARB_shader_texture_image_samples", ""},
                                             {"textureSamples", 450, "GL_ARB_shader_texture_image_samples", ""},
                                             {"anyInvocation", 460, vote, "ARB"},
                                             {"allInvocations", 460, vote, "ARB"},
                                             {"allInvocationsEqual", 460, vote, "ARB"},
                                             {"atomicCounterAdd", 460, counter_ops, "ARB"},
                                             {"atomicCounterSubtract", 460, counter_ops, "ARB"},
                                             {"atomicCounterMin", 460, counter_ops, "ARB"},
                                             {"atomicCounterMax", 460, counter_ops, "ARB"},
                                             {"atomicCounterAnd", 460, counter_ops, "ARB"},
                                             {"atomicCounterOr", 460, counter_ops, "ARB"},
                                             {"atomicCounterXor", 460, counter_ops, "ARB"},
                                             {"atomicCounterExchange", 460, counter_ops, "ARB"},
                                             {"atomicCounterCompSwap", 460, counter_ops, "ARB"}};

class Fitter {
public:
    explicit Fitter(Unit& unit)
        : unit_(unit), syntax_(unit.syntax), dialect_(unit.request.dialect), written_(unit.directives.written_version),
          version_(compiled_version(written_, dialect_)) {}

    void run() {
        unit_.edits.insert_line(Edits::top, detail::concat("#version ", version_));
        pass_on_extensions();
        pass_on_pragmas();
        for (const Item& item : syntax_.items()) fit_declaration(item);

        const TokenSpan tokens = syntax_[Range{0, syntax_.size()}];
        const bool has_doubles = std::any_of(tokens.begin(), tokens.end(), names_double);
        for (std::size_t i = 0; i < tokens.size(); ++i) {
            if (tokens[i].is_host_double) unit_.edits.replace({i, i + 1}, fit_double(tokens[i].text, has_doubles));
            if (!keeps_attributes_ && tokens[i] == "[" && syntax_[i + 1] == "[")
                unit_.edits.erase({i, syntax_.partner(i) + 1});
            if (unit_.calls_built_in(i)) fit_call(i);
            // NVIDIA 580's compiler crashes on `ivec3 size = ivec3(gl_WorkGroupSize)`, but not on a swizzle of it.
            if (tokens[i] == "gl_WorkGroupSize" && syntax_[i - 1] == "(" && syntax_[i + 1] == ")" &&
                syntax_[i - 2].text.ends_with("vec3"))
                unit_.edits.replace({i, i + 1}, "gl_WorkGroupSize.xyz");
            const bool is_type = syntax_[i + 1].is_identifier() && !unit_.global_names.contains(tokens[i].text);
            if (const auto sampler = is_type ? sampler_for(tokens[i].text) : std::nullopt)
                unit_.edits.replace({i, i + 1}, *sampler);
        }
    }

private:
    static bool names_double(const Token& token) {
        const std::string_view word = token.text;
        return is_one_of(word, {"double", "float64_t", "unpackDouble2x32"}) || word.starts_with("dvec") ||
               word.starts_with("dmat") || word.starts_with("f64");
    }

    // NVIDIA 580 takes minutes to compile the checks in unrolled loops.
    void pass_on_pragmas() {
        const bool is_checked = unit_.request.checks.bounds;
        if (is_checked) unit_.edits.insert_line(Edits::top, "#pragma optionNV(unroll none)");
        for (const Pragma& pragma : unit_.directives.pragmas)
            if (!is_checked || !pragma.line.text.contains("unroll"))
                unit_.edits.insert(pragma.before, {&pragma.line, 1});
    }

    void pass_on_extensions() {
        for (const auto& [name, behavior, where] : unit_.directives.extensions) {
            if (behavior == "disable") continue; // At the top, it would undo an `enable` that code relies on.
            const bool has_attributes = name == attributes_extension && has_extension(dialect_, name);
            keeps_attributes_ = keeps_attributes_ || has_attributes;
            const bool is_provided = std::find(std::begin(provided), std::end(provided), name) != std::end(provided);
            if ((is_provided && !has_attributes) || is_vulkan_marker(name)) continue;
            if (dialect_.is_portable && behavior == "require")
                unit_.sources.fail(Errc::unsupported, where, name,
                                   " is not part of OpenGL 4.3, which is all that portable mode allows");
            if (dialect_.is_portable) continue;
            unit_.edits.insert_line(Edits::top, detail::concat("#extension ", name, " : ", behavior), where);
        }
    }

    bool enable(std::string_view extension) {
        if (!has_extension(dialect_, extension)) return false;
        if (enabled_.insert(extension).second)
            unit_.edits.insert_line(Edits::top, detail::concat("#extension ", extension, " : enable"));
        return true;
    }

    void fit_declaration(const Item& item) {
        // Only 4.60 takes a lone semicolon, and only ES needs default precisions.
        if (item.tokens.size() == 1 || item.has("precision")) unit_.edits.erase(item.tokens);
        if (version_ >= 440) return;
        const auto is_enhanced = [&](const LayoutItem& entry) {
            if (item.kind == Item::Kind::block) return entry.name == "offset" || entry.name == "align";
            return entry.name.starts_with("local_size") && !evaluate_constant(syntax_[entry.value], {});
        };
        const auto has_enhanced = [&](const Item& owner) {
            return std::any_of(owner.layout.begin(), owner.layout.end(), is_enhanced);
        };
        if (has_enhanced(item) || std::any_of(item.members.begin(), item.members.end(), has_enhanced))
            enable("GL_ARB_enhanced_layouts");
    }

    void fit_call(std::size_t index) {
        const std::string_view name = syntax_[index].text;
        // Names from before GLSL 1.30, which NVIDIA still takes and Mesa's core profile does not.
        for (const std::string_view old : {"texture1D", "texture2D", "texture3D", "textureCube"})
            if (name.starts_with(old) && is_one_of(name.substr(old.size()), {"", "Lod", "Proj", "ProjLod"}))
                unit_.edits.replace({index, index + 1}, detail::concat("texture", name.substr(old.size())));
        const bool is_es = written_ == 310 || written_ == 320; // These have the functions of 4.50.
        for (const LaterFunction& later : later_functions)
            if (name == later.name && version_ < later.version && (is_es ? 450 : written_) >= later.version &&
                enable(later.extension))
                unit_.edits.replace({index, index + 1}, detail::concat(name, later.suffix));
    }

    Unit& unit_;
    const Syntax& syntax_;
    const Dialect& dialect_;
    int written_;
    int version_;
    bool keeps_attributes_ = false;
    std::unordered_set<std::string_view> enabled_;
};

} // namespace

int compiled_version(int written, const Dialect& dialect) {
    return std::max(lowest_version, std::min(written, dialect.glsl_version));
}

std::span<const std::string_view> provided_extensions() { return provided; }

std::optional<std::string> sampler_for(std::string_view type) {
    const std::optional<std::string_view> shape = opaque_shape(type, "texture");
    if (!shape) return std::nullopt;
    return detail::concat(type.substr(0, type.find("texture")), "sampler", *shape);
}

void fit_dialect(Unit& unit) { Fitter(unit).run(); }

} // namespace glisk::source
