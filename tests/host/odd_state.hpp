#pragma once

#include "host/host.hpp"

namespace host {

/// How the host draws: with a deleted program and active transform feedback, or with a program pipeline.
enum class Drawing { program, pipeline };

struct OddOptions {
    Profile profile = Profile::core;
    Drawing drawing = Drawing::program;
    bool has_query_buffer = true; ///< It came with OpenGL 4.4.
};

/// Sets every piece of state that could affect glisk, or that glisk could change, to something unusual.
class OddState {
public:
    explicit OddState(const OddOptions& options);

    GLuint buffer;  ///< For borrowing: 4 integers.
    GLuint texture; ///< For borrowing: mutable RGBA8 of 4x4 and 2x2, with base level 1, red and blue swizzled.

    /// A line for each piece of state that is not as the constructor left it.
    [[nodiscard]] std::string changes() const;
    /// Ends the host's queries, and returns how many samples and primitives they counted.
    [[nodiscard]] GLuint end_queries() const;

private:
    using Snapshot = std::map<std::array<GLuint, 2>, std::array<double, 4>>; ///< By GL name and index.
    [[nodiscard]] Snapshot snapshot() const;

    OddOptions options_;
    std::array<GLuint, 3> queries_{};
    Snapshot first_;
};

} // namespace host
