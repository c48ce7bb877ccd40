#include "runtime/snorm.hpp"

#include <glm/gtc/packing.hpp>

#include <cstring>

namespace glisk::detail {
namespace {

template <class To, class From>
std::vector<std::byte> convert_each(std::span<const std::byte> bytes, To (*convert)(From)) {
    const std::size_t count = bytes.size() / sizeof(From);
    std::vector<std::byte> result(count * sizeof(To));
    for (std::size_t i = 0; i < count; ++i) {
        From value{};
        std::memcpy(&value, &bytes[i * sizeof value], sizeof value);
        const To converted = convert(value);
        std::memcpy(&result[i * sizeof converted], &converted, sizeof converted);
    }
    return result;
}

} // namespace

std::vector<std::byte> snorm_from_floats(std::span<const std::byte> floats, int bits) {
    return bits == 8 ? convert_each(floats, glm::packSnorm1x8) : convert_each(floats, glm::packSnorm1x16);
}

std::vector<std::byte> floats_from_snorm(std::span<const std::byte> channels, int bits) {
    return bits == 8 ? convert_each(channels, glm::unpackSnorm1x8) : convert_each(channels, glm::unpackSnorm1x16);
}

} // namespace glisk::detail
