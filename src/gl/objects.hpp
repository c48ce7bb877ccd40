#pragma once

#include "gl/functions.hpp"

#include <atomic>
#include <cstdint>
#include <memory>
#include <mutex>
#include <set>
#include <string_view>
#include <utility>
#include <vector>

namespace glisk::gl {

enum class ObjectKind { buffer, texture, sampler, program, pipeline, query, sync };

struct Object {
    ObjectKind kind = ObjectKind::buffer;
    std::uintptr_t name = 0;

    friend bool operator<(Object a, Object b) { return std::pair(a.kind, a.name) < std::pair(b.kind, b.name); }
};

/// The GL objects that one context has made. Any thread may drop one; they are deleted where the context is current.
class ObjectTable {
public:
    void add(Object object) { alive_.insert(object); }
    void disown(Object object) { alive_.erase(object); }
    void drop(Object object) noexcept;

    [[nodiscard]] bool has_dropped() const { return has_dropped_.load(std::memory_order_relaxed); }
    [[nodiscard]] bool contains(Object object) const { return alive_.contains(object); }
    [[nodiscard]] std::size_t size() const { return alive_.size(); }

    void delete_dropped(const Functions& gl);
    void delete_all(const Functions& gl);

private:
    std::set<Object> alive_;
    std::mutex mutex_;
    std::vector<Object> dropped_;
    std::atomic<bool> has_dropped_ = false;
};

/// Owns one GL object. It makes no GL call when destroyed, so it may outlive its context.
class Handle {
public:
    Handle() = default;
    /// Makes a new object; a `sync` is a fence after the commands so far.
    Handle(const Functions& gl, std::shared_ptr<ObjectTable> table, ObjectKind kind);
    Handle(Handle&& other) noexcept = default;
    Handle& operator=(Handle&& other) noexcept;
    ~Handle();

    explicit operator bool() const { return table_ != nullptr; }
    [[nodiscard]] GLuint name() const { return GLuint(object_.name); }
    [[nodiscard]] GLsync sync() const;

    /// Leaves the object to whoever knows its name.
    void disown();

private:
    std::shared_ptr<ObjectTable> table_;
    Object object_;
};

/// Names an object for graphics debuggers.
void set_label(const Functions& gl, GLenum kind, GLuint name, std::string_view label);

/// Every driver takes labels and debug group names of this length.
inline constexpr std::size_t label_length = 255;

} // namespace glisk::gl
