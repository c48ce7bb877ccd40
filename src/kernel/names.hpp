#pragma once

#include <string>
#include <string_view>
#include <unordered_set>
#include <vector>

namespace glisk::tracer {

/// Throws unless `name` is letters, digits and underscores. `what` says whose name it is.
void require_identifier(std::string_view name, std::string_view what);
/// `name`, changed a little if GLSL or glisk reserves it.
std::string legal_name(std::string_view name);

/// The names in one shader. No two that are visible together are the same.
class Names {
public:
    /// Keeps a name, such as that of a built-in function in use, from being given out.
    void reserve(std::string_view name) { globals_.emplace(name); }
    std::string global(std::string_view wanted);

    /// The local names of one function.
    class Locals {
    public:
        explicit Locals(Names& shader) : shader_(shader) {}

        /// Empty: the next of v0, v1 and so on.
        std::string add(std::string_view wanted);
        [[nodiscard]] std::size_t mark() const { return visible_.size(); }
        /// Frees the names that were added since mark().
        void release(std::size_t mark);

    private:
        Names& shader_;
        std::vector<std::string> visible_;
        std::unordered_set<std::string> taken_;
        int numbered_ = 0;
    };

private:
    std::unordered_set<std::string> globals_;
    std::unordered_set<std::string> locals_; ///< Of every function, since a later global must not be hidden by one.
};

} // namespace glisk::tracer
