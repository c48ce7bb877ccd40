#pragma once

#include <cstdint>
#include <filesystem>
#include <optional>
#include <string>

namespace glisk::detail {

struct ProgramBinary {
    std::uint32_t format = 0;
    std::string bytes;
};

/// Program binaries in a folder that processes may share. It never throws: whatever goes wrong is a miss.
class BinaryCache {
public:
    static constexpr std::uintmax_t default_limit = std::uintmax_t{64} << 20;

    explicit BinaryCache(std::filesystem::path folder, std::uintmax_t limit_bytes = default_limit)
        : folder_(std::move(folder)), limit_(limit_bytes) {}

    /// `key` is all that the binary depends on: the driver and the text.
    [[nodiscard]] std::optional<ProgramBinary> load(const std::string& key) const;
    void store(const std::string& key, const ProgramBinary& binary) const;

private:
    [[nodiscard]] std::filesystem::path path_for(const std::string& key) const;
    void evict() const;

    std::filesystem::path folder_;
    std::uintmax_t limit_;
};

} // namespace glisk::detail
