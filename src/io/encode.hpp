#pragma once

#include "io/codec.hpp"

namespace glisk::io {

/// Fits `pixels` to what the type can hold, leaves out the channels that say nothing, and encodes the rest.
Bytes encode(const Pixels& pixels, FileType type, const SaveOptions& options);

} // namespace glisk::io
