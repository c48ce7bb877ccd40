#include "gl/objects.hpp"

#include <algorithm>

namespace glisk::gl {
namespace {

GLsync as_sync(Object object) {
    return reinterpret_cast<GLsync>(object.name); // NOLINT(performance-no-int-to-ptr): it was this pointer before
}

std::uintptr_t create(const Functions& gl, ObjectKind kind) {
    GLuint name = 0;
    switch (kind) {
    case ObjectKind::buffer: gl.GenBuffers(1, &name); break;
    case ObjectKind::texture: gl.GenTextures(1, &name); break;
    case ObjectKind::sampler: gl.GenSamplers(1, &name); break;
    case ObjectKind::pipeline: gl.GenProgramPipelines(1, &name); break;
    case ObjectKind::query: gl.GenQueries(1, &name); break;
    case ObjectKind::program: return gl.CreateProgram();
    case ObjectKind::sync: return reinterpret_cast<std::uintptr_t>(gl.FenceSync(GL_SYNC_GPU_COMMANDS_COMPLETE, 0));
    }
    return name;
}

void destroy(const Functions& gl, Object object) {
    const auto name = GLuint(object.name);
    switch (object.kind) {
    case ObjectKind::buffer: return gl.DeleteBuffers(1, &name);
    case ObjectKind::texture: return gl.DeleteTextures(1, &name);
    case ObjectKind::sampler: return gl.DeleteSamplers(1, &name);
    case ObjectKind::pipeline: return gl.DeleteProgramPipelines(1, &name);
    case ObjectKind::query: return gl.DeleteQueries(1, &name);
    case ObjectKind::program: return gl.DeleteProgram(name);
    case ObjectKind::sync: return gl.DeleteSync(as_sync(object));
    }
}

} // namespace

void ObjectTable::drop(Object object) noexcept {
    const std::lock_guard lock(mutex_);
    dropped_.push_back(object);
    has_dropped_ = true;
}

void ObjectTable::delete_dropped(const Functions& gl) {
    const std::lock_guard lock(mutex_);
    for (const Object object : dropped_)
        if (alive_.erase(object) != 0) destroy(gl, object);
    dropped_.clear();
    has_dropped_ = false;
}

void ObjectTable::delete_all(const Functions& gl) {
    for (const Object object : alive_) destroy(gl, object);
    alive_.clear();
}

Handle::Handle(const Functions& gl, std::shared_ptr<ObjectTable> table, ObjectKind kind)
    : table_(std::move(table)), object_{kind, create(gl, kind)} {
    table_->add(object_);
}

Handle& Handle::operator=(Handle&& other) noexcept {
    Handle taken(std::move(other));
    std::swap(table_, taken.table_);
    std::swap(object_, taken.object_);
    return *this;
}

Handle::~Handle() {
    if (table_) table_->drop(object_);
}

GLsync Handle::sync() const { return as_sync(object_); }

void Handle::disown() {
    if (table_) table_->disown(object_);
    table_.reset();
}

void set_label(const Functions& gl, GLenum kind, GLuint name, std::string_view label) {
    if (!label.empty()) gl.ObjectLabel(kind, name, GLsizei(std::min(label.size(), label_length)), label.data());
}

} // namespace glisk::gl
