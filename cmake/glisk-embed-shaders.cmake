# glisk_embed_shaders(<target> [NAME <namespace>] FILES <shader>... [INCLUDE_PATHS <folder>...])
#
# Builds the shaders, and all that they include, into the target. `#include "<namespace>.hpp"` then gives
# `<namespace>::load(gpu, "<shader>", options)`, with each shader named as it is here. NAME defaults to `shaders`.
function(glisk_embed_shaders target)
    cmake_parse_arguments(PARSE_ARGV 1 embed "" NAME "FILES;INCLUDE_PATHS")
    if(NOT embed_NAME)
        set(embed_NAME shaders)
    endif()
    if(embed_UNPARSED_ARGUMENTS OR NOT embed_FILES OR NOT embed_NAME MATCHES "^[A-Za-z_][A-Za-z0-9_]*$")
        message(FATAL_ERROR "usage: glisk_embed_shaders(<target> [NAME <identifier>] FILES <shader>... "
                            "[INCLUDE_PATHS <folder>...])")
    endif()

    set(stem ${CMAKE_CURRENT_BINARY_DIR}/${target}_embedded/${embed_NAME})
    set(script ${CMAKE_CURRENT_FUNCTION_LIST_DIR}/glisk-write-shaders.cmake)
    file(CONFIGURE OUTPUT ${stem}.hpp @ONLY CONTENT [[
#pragma once

#include <glisk/program.hpp>

namespace @embed_NAME@ {
glisk::Program load(const glisk::Context& gpu, std::string_view file, const glisk::ProgramOptions& options = {});
}
]])
    add_custom_command(
        OUTPUT ${stem}.cpp
        COMMAND ${CMAKE_COMMAND} -DNAME=${embed_NAME} -DBASE=${CMAKE_CURRENT_SOURCE_DIR} "-DFILES=${embed_FILES}"
                "-DINCLUDE_PATHS=${embed_INCLUDE_PATHS}" -DSTEM=${stem} -P ${script}
        DEPENDS ${embed_FILES} ${script}
        DEPFILE ${stem}.d
        COMMENT "Embedding the shaders of ${target}"
        VERBATIM)
    target_sources(${target} PRIVATE ${stem}.cpp)
    target_include_directories(${target} PRIVATE ${CMAKE_CURRENT_BINARY_DIR}/${target}_embedded)
endfunction()
