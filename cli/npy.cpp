// The format is described in numpy.lib.format: a magic, a version, a length, a Python dictionary, then the data.

#include "npy.hpp"

#include "support/files.hpp"
#include "support/text.hpp"

#include <glm/gtc/packing.hpp>

#include <algorithm>
#include <bit>
#include <charconv>
#include <cstring>
#include <fstream>
#include <utility>

namespace glisk::cli {
namespace {

using detail::concat;

constexpr std::string_view npy_magic = "\x93NUMPY";
constexpr char native_order = std::endian::native == std::endian::little ? '<' : '>';

constexpr std::pair<std::string_view, Scalar> dtypes[] = {
    {"i1", Scalar::int8},   {"u1", Scalar::uint8},  {"b1", Scalar::uint8},   {"i2", Scalar::int16},
    {"u2", Scalar::uint16}, {"i4", Scalar::int32},  {"u4", Scalar::uint32},  {"i8", Scalar::int64},
    {"u8", Scalar::uint64}, {"f2", Scalar::uint16}, {"f4", Scalar::float32}, {"f8", Scalar::float64}};

// The text from a key's value on.
std::string_view value_of(std::string_view header, std::string_view key) {
    const std::size_t at = header.find_first_not_of("'\": ", std::min(header.find(key), header.size()) + key.size());
    return at != std::string_view::npos ? header.substr(at) : "";
}

// Fortran order has the first axis fastest.
void transpose(Numbers& numbers) {
    const std::size_t size = size_of(numbers.scalar);
    std::vector<std::byte> bytes(numbers.bytes.size());
    for (std::size_t from = 0; from < numbers.size(); ++from) {
        std::size_t to = 0;
        std::size_t rest = from;
        for (const std::size_t length : numbers.shape) to = to * length + std::exchange(rest, rest / length) % length;
        std::memcpy(&bytes[to * size], numbers.at(from), size);
    }
    numbers.bytes = std::move(bytes);
}

void widen_halves(Numbers& numbers) {
    std::vector<std::byte> bytes(numbers.size() * sizeof(float));
    for (std::size_t i = 0; i < numbers.size(); ++i) {
        std::uint16_t half = 0;
        std::memcpy(&half, numbers.at(i), sizeof half);
        const float value = glm::unpackHalf1x16(half);
        std::memcpy(&bytes[i * sizeof value], &value, sizeof value);
    }
    numbers = {Scalar::float32, numbers.shape, std::move(bytes)};
}

} // namespace

Numbers decode_npy(std::string_view bytes, const std::string& name) {
    const auto refuse = [&](const auto&... reason) { detail::fail(Errc::bad_file, name, ": ", reason...); };
    if (bytes.starts_with("PK")) refuse("it is an .npz archive; write one array with numpy.save");
    if (!bytes.starts_with(npy_magic) || bytes.size() < 12) refuse("it is not a .npy file");
    if (bytes[6] < 1 || bytes[6] > 3) refuse("version ", int(bytes[6]), " of the .npy format is not known");
    const std::size_t header_begin = bytes[6] == 1 ? 10 : 12;
    std::size_t header_size = 0;
    for (std::size_t i = header_begin; i-- > 8;) header_size = header_size * 256 + std::uint8_t(bytes[i]);
    if (header_size > bytes.size() - header_begin) refuse("it is cut short in its header");
    const std::string_view header = bytes.substr(header_begin, header_size);
    const std::string_view data = bytes.substr(header_begin + header_size);

    std::string_view dtype = value_of(header, "descr");
    if (dtype.starts_with('[')) refuse("its dtype is structured; save a plain array, with one row for each struct");
    dtype = dtype.substr(0, dtype.find_first_of("'\""));
    const auto* known = std::find_if(std::begin(dtypes), std::end(dtypes), [&](const auto& entry) {
        return dtype.size() == 3 && dtype.ends_with(entry.first);
    });
    if (known == std::end(dtypes))
        refuse("its dtype '", dtype, "' is not an integer, float or bool that GLSL can take; convert it with astype");

    Numbers numbers{known->second};
    std::string_view shape = value_of(header, "shape");
    if (!shape.starts_with('(') || !shape.contains(')')) refuse("its header has no shape");
    shape = shape.substr(1, shape.find(')') - 1);
    // A double cannot overflow here, and is exact for any size that a file can have.
    auto needed = double(size_of(numbers.scalar));
    for (std::size_t at = 0; (at = shape.find_first_not_of(", L", at)) != std::string_view::npos;) {
        const auto [end, error] =
            std::from_chars(shape.data() + at, shape.data() + shape.size(), numbers.shape.emplace_back());
        if (error != std::errc() || numbers.shape.size() > 64)
            refuse("its shape (", shape.substr(0, 80), ") makes no sense");
        at = std::size_t(end - shape.data());
        needed *= double(numbers.shape.back());
    }
    if (needed != double(data.size()))
        refuse("its shape (", shape, ") needs ", needed, " bytes of data, but it has ", data.size());

    const auto raw = std::as_bytes(std::span(data));
    numbers.bytes.assign(raw.begin(), raw.end());
    const auto size = std::ptrdiff_t(size_of(numbers.scalar));
    if (dtype.front() == (native_order == '<' ? '>' : '<'))
        for (auto at = numbers.bytes.begin(); at != numbers.bytes.end(); at += size) std::reverse(at, at + size);
    if (value_of(header, "fortran_order").starts_with("True")) transpose(numbers);
    if (dtype.ends_with("f2")) widen_halves(numbers);
    return numbers;
}

std::string encode_npy(const Numbers& numbers) {
    const auto* dtype = std::find_if(std::begin(dtypes), std::end(dtypes),
                                     [&](const auto& entry) { return entry.second == numbers.scalar; });
    std::string header = concat("{'descr': '", native_order, dtype->first, "', 'fortran_order': False, 'shape': (");
    for (const std::size_t length : numbers.shape) header += concat(length, ',');
    header += "), }";
    constexpr std::size_t prefix = 10;
    constexpr std::size_t alignment = 64;
    header.resize((prefix + header.size()) / alignment * alignment + alignment - prefix, ' ');
    header.back() = '\n';
    return concat(npy_magic, '\1', '\0', char(header.size() % 256), char(header.size() / 256), header)
        .append(reinterpret_cast<const char*>(numbers.bytes.data()), numbers.bytes.size());
}

Numbers load_npy(const std::filesystem::path& file) {
    std::error_code error;
    const std::uintmax_t size = std::filesystem::file_size(file, error);
    std::ifstream in(file, std::ios::binary);
    std::string bytes;
    const auto read_up_to = [&](std::uintmax_t end) {
        const std::size_t begin = bytes.size();
        if (!error) bytes.resize(std::min(end, size));
        if (error || !in.read(bytes.data() + begin, std::streamsize(bytes.size() - begin)))
            detail::fail(Errc::io, "cannot read ", file, error ? ": " + error.message() : "");
    };
    read_up_to(npy_magic.size());
    if (bytes == npy_magic) read_up_to(size);
    return decode_npy(bytes, file.string());
}

void save_npy(const Numbers& numbers, const std::filesystem::path& file) {
    const std::string bytes = encode_npy(numbers);
    try {
        detail::replace_file(file, std::as_bytes(std::span(bytes)));
    } catch (const Error& error) {
        detail::fail(error.code(), file.string(), ": ", error.what());
    }
}

} // namespace glisk::cli
