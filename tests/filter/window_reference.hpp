#pragma once

// Plain double-precision neighbourhood filters to compare with. Each visits every pixel of every window.

#include "filter/reference.hpp"

namespace test {

Picture reference(const Picture& picture, const glisk::BoxOptions& options);
Picture reference(const Picture& picture, const glisk::ConvolveOptions& options);
Picture reference(const Picture& picture, const glisk::SeparableOptions& options);
Picture reference(const Picture& picture, const glisk::UnsharpOptions& options);
Picture reference(const Picture& picture, const glisk::SobelOptions& options);
Picture reference(const Picture& picture, const glisk::BilateralOptions& options);
Picture reference(const Picture& picture, const glisk::MedianOptions& options);
Picture reference(const Picture& picture, const glisk::CannyOptions& options);
Picture eroded(const Picture& picture, const glisk::MorphologyOptions& options);
Picture dilated(const Picture& picture, const glisk::MorphologyOptions& options);

} // namespace test
