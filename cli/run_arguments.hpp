#pragma once

#include "block_data.hpp"

#include <glisk/program.hpp>

#include <map>
#include <set>

namespace glisk::cli {

/// A program's arguments, made from NAME=VALUE words with the types that its reflection gives.
class RunArguments {
public:
    RunArguments(const Program& program, const std::vector<std::string>& words);

    [[nodiscard]] const std::vector<NamedArgument>& list() const { return list_; }

    /// Throws unless `name` is a buffer, a part of one or an image that was given.
    void require_readable(const std::string& name) const;
    /// Null if `name` is no image.
    [[nodiscard]] const Image* image(const std::string& name) const;
    [[nodiscard]] Numbers read(const std::string& name) const;
    /// `numbers`, which have the type that read() gives, as they would come back from `name`.
    [[nodiscard]] Numbers rounded_like(const std::string& name, const Numbers& numbers) const;
    /// Puts the given values back into the buffers and images.
    void reset() const;
    /// The size of the first image that the shader writes.
    [[nodiscard]] std::optional<Extent> written_image_size() const;

private:
    struct Block {
        std::vector<std::byte> bytes;
        std::set<std::string_view> given{};
        std::optional<Buffer<std::byte>> buffer{};
    };

    void add(const std::string& name, const std::string& value);
    void add_to_block(const Parameter& parameter, const std::string& name, const std::string& value);

    const Program& program_;
    std::map<const Parameter*, Block> blocks_;
    std::map<std::string, Image> images_;
    std::map<std::string, std::vector<std::byte>> written_pixels_; ///< As they were given.
    std::vector<NamedArgument> list_;
};

/// Numbers from "1,2,3" or "@file.npy".
Numbers numbers_from(const std::string& value, const std::string& what);

} // namespace glisk::cli
