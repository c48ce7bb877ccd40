#include "common.hpp"

#include <glad/gl.h>

TEST_CASE("a context describes its device") {
    const glisk::ContextInfo& info = gpu().info();
    REQUIRE(info.gl_version >= 430);
    REQUIRE(info.limits.storage_blocks >= 8);
    REQUIRE(info.limits.storage_block_bytes >= 1U << 24);
    REQUIRE(text_of(info).contains(info.name));
    REQUIRE(text_of(info).contains("shared memory"));
}

TEST_CASE("a device is chosen by index or by a part of its name") {
    const std::vector<glisk::DeviceInfo> devices = glisk::devices();
    REQUIRE_FALSE(devices.empty());
    const glisk::DeviceInfo& last = devices.back();
    REQUIRE(last.index == int(devices.size()) - 1);
    REQUIRE(glisk::Context({.device = last.index}).info().name == last.name);

    std::string part = last.name.substr(1, 6);
    for (char& c : part) c = char(std::toupper(c));
    REQUIRE(glisk::Context({.device = part}).info().name.substr(1, 6) == last.name.substr(1, 6));
    REQUIRE_ERROR(glisk::Context({.device = "abacus"}), no_device, "'abacus'", last.name);
    REQUIRE_ERROR(glisk::Context({.device = 42}), no_device, "'42'");
}

TEST_CASE("require_hardware refuses a software device") {
    const glisk::ContextOptions options{.device = gpu().info().index, .require_hardware = true};
    if (gpu().info().is_software) {
        REQUIRE_ERROR(glisk::Context(options), no_device, "no hardware device", gpu().info().name);
    } else {
        REQUIRE_FALSE(glisk::Context(options).info().is_software);
    }
}

TEST_CASE("with no driver, the error lists each attempt and the fix", "[.no-driver]") {
    REQUIRE_ERROR(glisk::Context(), no_context, "EGL device:", "EGL surfaceless:", "GLFW:", "libegl-mesa0",
                  "10_nvidia.json");
}

TEST_CASE("with an old driver, the error gives its version", "[.old-driver]") {
    try {
        const glisk::Context context;
        FAIL("made a context on " << context.info().driver);
    } catch (const glisk::Error& error) {
        REQUIRE(std::string(error.what()).contains("gives version 3.3"));
    }
}

TEST_CASE("driver messages reach the callback, and labels reach the driver") {
    std::vector<std::string> errors;
    const glisk::Context context({.on_message = [&](const glisk::Message& message) {
        if (message.is_error) errors.emplace_back(message.text);
    }});
    const Buffer<float> cells(context, 4, {.label = "cells"});
    context.barrier();
    std::array<char, 16> label{};
    reinterpret_cast<PFNGLGETOBJECTLABELPROC>(context.gl_function("glGetObjectLabel"))(
        GL_BUFFER, cells.gl_name(), label.size(), nullptr, label.data());
    REQUIRE(std::string(label.data()) == "cells");
    REQUIRE(errors.empty());
    reinterpret_cast<PFNGLENABLEPROC>(context.gl_function("glEnable"))(0xDEAD);
    REQUIRE(errors.size() == 1);
    REQUIRE(cells.read() == Floats(4));
}

TEST_CASE("raw GL calls after barrier() do not confuse later dispatches") {
    const Buffer<float> a(gpu(), {1.f});
    const Program twice(gpu(), "buffer A { float a[]; }; void main() { a[getGlobalId().x] *= 2.0; }");
    twice.dispatch(1, a);
    gpu().barrier();
    reinterpret_cast<PFNGLUSEPROGRAMPROC>(gpu().gl_function("glUseProgram"))(0);
    reinterpret_cast<PFNGLBINDBUFFERBASEPROC>(gpu().gl_function("glBindBufferBase"))(GL_SHADER_STORAGE_BUFFER, 0, 0);
    twice.dispatch(1, a);
    REQUIRE(a.read() == Floats{4.f});
}

TEST_CASE("a context keeps programs by key") {
    const auto make = [] { return Program(gpu(), "void main() {}"); };
    const auto first = gpu().cached_program("test key", make);
    const std::uint64_t compiles = gpu().stats().compiles;
    REQUIRE(gpu().cached_program("test key", make) == first);
    REQUIRE(gpu().stats().compiles == compiles);
    REQUIRE(gpu().cached_program("other key", make) != first);
    REQUIRE(first->context() == gpu());
}
