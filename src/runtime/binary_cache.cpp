// An entry is a checksum of the rest, the binary's format, the key's length, the key, and the binary.

#include "runtime/binary_cache.hpp"

#include "support/text.hpp"

#include <algorithm>
#include <cstring>
#include <fstream>
#include <random>
#include <vector>

namespace glisk::detail {
namespace {

namespace fs = std::filesystem;

// Only files with this in their name are ever removed, since the folder may hold others.
constexpr std::string_view mark = ".glisk-program";

struct Header {
    std::uint64_t checksum;
    std::uint32_t format;
    std::uint32_t key_bytes;
};

std::uint64_t checksum_of(std::string_view entry) {
    return std::hash<std::string_view>{}(entry.substr(sizeof(Header::checksum)));
}

} // namespace

fs::path BinaryCache::path_for(const std::string& key) const {
    return folder_ / concat(std::hex, std::hash<std::string>{}(key), mark);
}

std::optional<ProgramBinary> BinaryCache::load(const std::string& key) const {
    const fs::path path = path_for(key);
    std::error_code error;
    const std::uintmax_t size = fs::file_size(path, error);
    if (error || size > limit_ || size <= sizeof(Header) + key.size()) return std::nullopt;
    std::string entry(size, '\0');
    std::ifstream(path, std::ios::binary).read(entry.data(), std::streamsize(size));

    Header header{};
    std::memcpy(&header, entry.data(), sizeof header);
    if (header.checksum != checksum_of(entry) || header.key_bytes != key.size() ||
        entry.compare(sizeof header, key.size(), key) != 0)
        return std::nullopt;
    fs::last_write_time(path, fs::file_time_type::clock::now(), error);
    return ProgramBinary{header.format, entry.substr(sizeof header + key.size())};
}

void BinaryCache::store(const std::string& key, const ProgramBinary& binary) const {
    std::string entry = std::string(sizeof(Header), '\0') + key + binary.bytes;
    Header header{0, binary.format, std::uint32_t(key.size())};
    std::memcpy(entry.data(), &header, sizeof header);
    header.checksum = checksum_of(entry);
    std::memcpy(entry.data(), &header, sizeof header);

    // Another process sees the whole entry or none, since a rename is atomic.
    std::error_code error;
    fs::create_directories(folder_, error);
    const fs::path path = path_for(key);
    const fs::path draft = fs::path(path) += concat('.', std::random_device()());
    if (std::ofstream(draft, std::ios::binary).write(entry.data(), std::streamsize(entry.size())).flush())
        fs::rename(draft, path, error);
    fs::remove(draft, error);
    evict();
}

void BinaryCache::evict() const {
    struct File {
        fs::file_time_type used;
        std::uintmax_t size;
        fs::path path;
    };
    std::vector<File> files;
    std::error_code error;
    for (fs::directory_iterator at(folder_, error); !error && at != fs::directory_iterator(); at.increment(error)) {
        std::error_code gone;
        File file{at->last_write_time(gone), at->file_size(gone), at->path()};
        if (!gone && file.path.filename().string().contains(mark)) files.push_back(std::move(file));
    }
    std::sort(files.begin(), files.end(), [](const File& a, const File& b) { return a.used > b.used; });
    std::uintmax_t total = 0;
    for (const File& file : files) {
        total += file.size;
        if (total > limit_) fs::remove(file.path, error);
    }
}

} // namespace glisk::detail
