#include "support/support.hpp"

#include <cstdlib>
#include <fstream>
#include <random>

namespace test {

void require_error(const std::function<void()>& action, glisk::Errc code,
                   std::initializer_list<std::string_view> parts) {
    try {
        action();
    } catch (const glisk::Error& error) {
        const std::string_view message = error.what();
        CAPTURE(message);
        REQUIRE(error.code() == code);
        for (const std::string_view part : parts) {
            CAPTURE(part);
            REQUIRE(message.contains(part));
        }
        return;
    }
    FAIL("nothing was thrown, but " << code << " was expected");
}

std::filesystem::path source_dir() {
    const char* moved = std::getenv("GLISK_TEST_SOURCE_DIR");
    return moved != nullptr ? moved : GLISK_SOURCE_DIR;
}

std::optional<std::filesystem::path> shared_images() {
    const char* moved = std::getenv("GLISK_TEST_IMAGES");
    std::filesystem::path folder = moved != nullptr ? moved : source_dir() / "../shared/images";
    if (std::filesystem::is_directory(folder)) return folder;
    WARN("skipped: no images in " << folder);
    return std::nullopt;
}

TempDir::TempDir() {
    std::random_device random;
    do {
        path_ = std::filesystem::temp_directory_path() / ("glisk-test-" + std::to_string(random()));
    } while (!std::filesystem::create_directory(path_));
}

TempDir::~TempDir() {
    std::error_code ignored;
    std::filesystem::remove_all(path_, ignored);
}

std::filesystem::path TempDir::write(const std::filesystem::path& name, std::string_view bytes) const {
    std::filesystem::path file = path_ / name;
    std::filesystem::create_directories(file.parent_path());
    std::ofstream(file, std::ios::binary) << bytes;
    return file;
}

} // namespace test
