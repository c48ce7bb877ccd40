#include "io/files.hpp"

#include "support/files.hpp"

#include <fstream>

namespace glisk::io {
namespace {

namespace fs = std::filesystem;

void read_more(std::istream& in, Bytes& bytes, std::size_t count) {
    const std::size_t start = bytes.size();
    bytes.resize(start + count);
    in.read(reinterpret_cast<char*>(bytes.data() + start), std::streamsize(count));
    if (in.bad()) detail::fail_to("read");
    bytes.resize(start + std::size_t(in.gcount()));
}

} // namespace

Bytes read_image_file(const fs::path& file) {
    std::ifstream in(file, std::ios::binary);
    if (!in) detail::fail_to("read");
    Bytes bytes;
    read_more(in, bytes, signature_bytes);
    decoder_for(bytes);
    constexpr std::size_t chunk = 1 << 18; // A pipe has no size to ask for.
    while (in) read_more(in, bytes, chunk);
    return bytes;
}

} // namespace glisk::io
