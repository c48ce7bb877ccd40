#include "gl/functions.hpp"

namespace glisk::gl {

Functions load_functions(const Loader& loader) {
    const auto load = [](void* from, const char* name) {
        return reinterpret_cast<GLADapiproc>((*static_cast<const Loader*>(from))(name));
    };
    Functions functions{};
    if (glisk_load_functions_with(&functions, load, const_cast<Loader*>(&loader)) == 0) return {};
    if (functions.VERSION_4_3 != 0 &&
        (functions.integer(GL_CONTEXT_PROFILE_MASK) & GL_CONTEXT_COMPATIBILITY_PROFILE_BIT) != 0)
        functions.PixelTransferf = reinterpret_cast<decltype(functions.PixelTransferf)>(loader("glPixelTransferf"));
    return functions;
}

} // namespace glisk::gl
