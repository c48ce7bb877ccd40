#pragma once

#include <cerrno>
#include <filesystem>
#include <span>

namespace glisk::detail {

/// Throws Errc::io: "cannot `action` the file", and the cause. The caller adds the file's name.
[[noreturn]] void fail_to(std::string_view action, std::error_code cause = {errno, std::generic_category()});

/// Writes a new file beside `file` and renames it, so that a failure leaves the old one whole.
/// Symbolic links are followed, and an existing file's permissions are kept.
void replace_file(const std::filesystem::path& file, std::span<const std::byte> bytes);

} // namespace glisk::detail
