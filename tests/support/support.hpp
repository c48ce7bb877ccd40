#pragma once

#include "support/catch.hpp"

#include <glisk/context.hpp>
#include <glisk/error.hpp>

#include <filesystem>
#include <functional>
#include <optional>

namespace test {

/// The context that tests share. An error message from its driver ends the run.
glisk::Context& gpu();

/// Whether these are the GL_RENDERER and GL_VERSION of Mesa 26's zink.
bool is_zink_26(std::string_view renderer, std::string_view version);

/// Fails the test unless `action` throws a glisk::Error with `code` whose message holds each of `parts`.
void require_error(const std::function<void()>& action, glisk::Errc code,
                   std::initializer_list<std::string_view> parts = {});

/// The root of the checkout: GLISK_TEST_SOURCE_DIR, else where it was built.
std::filesystem::path source_dir();

/// The folder of outside images beside the checkout, if it is there: GLISK_TEST_IMAGES, else ../shared/images.
std::optional<std::filesystem::path> shared_images();

/// A new empty folder that is removed with this object.
class TempDir {
public:
    TempDir();
    TempDir(const TempDir&) = delete;
    TempDir& operator=(const TempDir&) = delete;
    ~TempDir();

    [[nodiscard]] const std::filesystem::path& path() const { return path_; }
    /// Writes a file, and the folders above it, and returns its path.
    std::filesystem::path write(const std::filesystem::path& name, std::string_view bytes) const;

private:
    std::filesystem::path path_;
};

} // namespace test

/// REQUIRE_ERROR(statement, code, parts of the message...), with the code's name inside glisk::Errc.
#define REQUIRE_ERROR(statement, code, ...)                                                                            \
    do {                                                                                                               \
        INFO(__FILE__ << ':' << __LINE__ << ": " #statement);                                                          \
        test::require_error([&] { (void)(statement); }, glisk::Errc::code, {__VA_ARGS__});                             \
    } while (false)
