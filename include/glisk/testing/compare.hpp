#pragma once

#include <glisk/image.hpp>

#include <filesystem>
#include <optional>

namespace glisk::testing {

/// Two numbers agree if any one of these allows it. The default is exact; NaN agrees with NaN, and -0 with 0.
struct Tolerance {
    double absolute = 0;    ///< For a normalised image, in the units that a shader sees: one 8-bit step is 1.0 / 255.
    double relative = 0;    ///< As a share of the expected value.
    std::uint64_t ulps = 0; ///< Steps between neighbouring values of the actual data's type or format.
};

struct Difference {
    std::size_t index = 0; ///< Of the element or pixel.
    std::string place;     ///< Such as "[17].velocity.y" or "(3, 4).g".
    double actual = 0;
    double expected = 0;
};

/// True if the two agree. It prints as its message.
struct Comparison {
    bool agrees = false;
    std::size_t count = 0;     ///< Of elements or pixels.
    std::size_t differing = 0; ///< Of those.
    std::optional<Difference> first{};
    std::optional<Difference> worst{};
    std::string message{};

    explicit operator bool() const { return agrees; }
};

std::ostream& operator<<(std::ostream& out, const Comparison& comparison);

/// Compares runs of `type`. Padding is ignored in a struct with GLISK_STRUCT; any other is compared by its bytes.
[[nodiscard]] Comparison compare_bytes(std::span<const std::byte> actual, std::span<const std::byte> expected,
                                       const TypeInfo& type, const Tolerance& tolerance = {});

template <class T, detail::RangeOf<T> R = std::initializer_list<std::remove_const_t<T>>>
[[nodiscard]] Comparison compare(const View<T>& actual, const R& expected, const Tolerance& tolerance = {}) {
    return compare_bytes(detail::bytes_of(actual.read()), detail::bytes_of(expected), type_info<T>(), tolerance);
}

template <class T, class U>
[[nodiscard]] Comparison compare(const View<T>& actual, const View<U>& expected, const Tolerance& tolerance = {}) {
    return compare(actual, expected.read(), tolerance);
}

/// Where a failed comparison of images leaves NAME.actual.png and NAME.difference.png.
struct Pictures {
    std::string name{};             ///< Empty: the golden file's name, else the image's label, else "image".
    std::filesystem::path folder{}; ///< Empty: GLISK_TEST_OUTPUT, else `glisk-failures` in the current folder.
};

/// Compares the first levels, as a shader would load them. The formats may differ, but not the number of channels.
[[nodiscard]] Comparison compare(const ImageView& actual, const ImageView& expected, const Tolerance& tolerance = {},
                                 const Pictures& pictures = {});

/// Compares `actual`, as save_image() would store it, with a PNG or HDR file. With GLISK_UPDATE_GOLDEN=1 in the
/// environment, a file that is missing or differs is replaced, and the comparison passes.
[[nodiscard]] Comparison compare_golden(const ImageView& actual, const std::filesystem::path& file,
                                        const Tolerance& tolerance = {}, const Pictures& pictures = {});

} // namespace glisk::testing
