#include "progress.hpp"

#include "support/text.hpp"

#include <iostream>

#ifdef _WIN32
#include <io.h>
#else
#include <unistd.h>
#endif

namespace glisk::cli {

constexpr int standard_error = 2;

ProgressBar::ProgressBar(std::size_t total) : total_(total), is_shown_(total > 1 && isatty(standard_error) != 0) {
    draw();
}

ProgressBar::~ProgressBar() {
    if (is_shown_) std::cerr << '\r' << std::string(drawn_, ' ') << '\r';
}

void ProgressBar::advance(bool has_failed) {
    ++done_;
    if (has_failed) ++failed_;
    draw();
}

void ProgressBar::draw() {
    if (!is_shown_) return;
    constexpr std::size_t width = 30;
    const std::size_t filled = width * done_ / total_;
    const std::string line =
        detail::concat('[', std::string(filled, '#'), std::string(width - filled, '.'), "] ", done_, '/', total_,
                       failed_ == 0 ? "" : detail::concat(", ", failed_, " failed"));
    std::cerr << '\r' + line;
    drawn_ = line.size();
}

} // namespace glisk::cli
