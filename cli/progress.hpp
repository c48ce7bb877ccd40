#pragma once

#include <cstddef>

namespace glisk::cli {

/// A line on standard error, if that is a terminal and there are several things to do. It is wiped at the end.
class ProgressBar {
public:
    explicit ProgressBar(std::size_t total);
    ProgressBar(const ProgressBar&) = delete;
    ProgressBar& operator=(const ProgressBar&) = delete;
    ~ProgressBar();

    void advance(bool has_failed);

private:
    void draw();

    std::size_t total_;
    bool is_shown_;
    std::size_t done_ = 0;
    std::size_t failed_ = 0;
    std::size_t drawn_ = 0;
};

} // namespace glisk::cli
