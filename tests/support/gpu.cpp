#include "support/support.hpp"

#include <cstdlib>
#include <iostream>

namespace test {

glisk::Context& gpu() {
    static glisk::Context context({.on_message = [](const glisk::Message& message) {
        // Out of memory and shader errors are provoked on purpose, and come back as a glisk::Error.
        if (!message.is_error || !message.text.contains("GL_INVALID")) return;
        std::cerr << "the driver reported: " << message.text << '\n';
        std::abort();
    }});
    const char* renderer = std::getenv("GLISK_TEST_RENDERER");
    if (renderer != nullptr && !context.info().name.contains(renderer))
        FAIL("this run is for " << renderer << ", but the device is " << context.info().name);
    return context;
}

bool is_zink_26(std::string_view renderer, std::string_view version) {
    return renderer.starts_with("zink") && version.contains("Mesa 26.");
}

} // namespace test
