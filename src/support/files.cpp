#include "support/files.hpp"

#include "support/text.hpp"

#include <fstream>
#include <random>

namespace glisk::detail {
namespace {

namespace fs = std::filesystem;

std::ofstream open_to_write(const fs::path& file, std::ios::openmode mode = std::ios::out) {
    std::ofstream out(file, mode | std::ios::binary);
    if (!out) fail_to("write");
    return out;
}

void write_and_close(std::ofstream out, std::span<const std::byte> bytes) {
    out.write(reinterpret_cast<const char*>(bytes.data()), std::streamsize(bytes.size()));
    out.close();
    if (!out) fail_to("write");
}

// fs::canonical cannot follow a link to a file that is yet to be made.
fs::path behind_links(fs::path file) {
    while (fs::is_symlink(file)) file = file.parent_path() / fs::read_symlink(file);
    return file;
}

class Draft {
public:
    explicit Draft(const fs::path& folder) {
        std::random_device random;
        path_ = folder / concat(".glisk-", std::hex, random(), random(), ".tmp");
    }
    Draft(const Draft&) = delete;
    Draft& operator=(const Draft&) = delete;
    ~Draft() {
        std::error_code ignored;
        fs::remove(path_, ignored);
    }

    [[nodiscard]] const fs::path& path() const { return path_; }

private:
    fs::path path_;
};

} // namespace

void fail_to(std::string_view action, std::error_code cause) {
    fail(Errc::io, "cannot ", action, " the file: ", cause.message());
}

void replace_file(const fs::path& file, std::span<const std::byte> bytes) {
    try {
        const fs::file_status old = fs::status(file); // Throws for a loop of links.
        // A pipe or a device must not be replaced, and a folder gives its error here.
        if (fs::exists(old) && !fs::is_regular_file(old)) return write_and_close(open_to_write(file), bytes);
        // Renaming would get around the protection of a read-only file.
        if (fs::exists(old)) open_to_write(file, std::ios::app);

        const fs::path target = behind_links(file);
        const Draft draft(target.parent_path());
        std::ofstream out = open_to_write(draft.path());
        if (fs::exists(old) && fs::status(draft.path()).permissions() != old.permissions())
            fs::permissions(draft.path(), old.permissions());
        write_and_close(std::move(out), bytes);
        fs::rename(draft.path(), target);
    } catch (const fs::filesystem_error& error) {
        fail_to("write", error.code());
    }
}

} // namespace glisk::detail
