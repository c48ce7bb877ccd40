#include "support/support.hpp"

#include <cstdlib>
#include <iostream>

namespace test {

glisk::Context& gpu() {
    static glisk::Context context({.on_message = [](const glisk::Message& message) {
        // Out of memory and shader errors are provoked on purpose, and come back as a glisk::Error.
        if (!message.is_error || message.text.find("GL_INVALID") == std::string_view::npos) return;
        std::cerr << "the driver reported: " << message.text << '\n';
        std::abort();
    }});
    const char* renderer = std::getenv("GLISK_TEST_RENDERER");
    if (renderer != nullptr && context.info().name.find(renderer) == std::string::npos)
        FAIL("this run is for " << renderer << ", but the device is " << context.info().name);
    return context;
}

} // namespace test
