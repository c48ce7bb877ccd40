add_library(glisk ${PROJECT_SOURCE_DIR}/third_party/glad/gl.c)
add_library(glisk::glisk ALIAS glisk)
glisk_own_target(glisk)
set_target_properties(glisk PROPERTIES
    C_VISIBILITY_PRESET hidden
    POSITION_INDEPENDENT_CODE ON
    WINDOWS_EXPORT_ALL_SYMBOLS ON
    VERSION ${PROJECT_VERSION}
    SOVERSION ${PROJECT_VERSION_MAJOR}.${PROJECT_VERSION_MINOR})
target_compile_features(glisk PUBLIC cxx_std_23)
target_compile_options(glisk PUBLIC $<$<CXX_COMPILER_ID:MSVC>:/Zc:preprocessor>)
target_include_directories(glisk
    PUBLIC $<BUILD_INTERFACE:${PROJECT_SOURCE_DIR}/include>
    PRIVATE ${CMAKE_CURRENT_SOURCE_DIR} ${CMAKE_CURRENT_BINARY_DIR})
target_include_directories(glisk SYSTEM PRIVATE ${PROJECT_SOURCE_DIR}/third_party/glad)
target_link_libraries(glisk PUBLIC glm::glm PRIVATE Threads::Threads ${CMAKE_DL_LIBS})

set(glsl_root ${PROJECT_SOURCE_DIR}/glsl)
file(GLOB_RECURSE glsl_files CONFIGURE_DEPENDS RELATIVE ${glsl_root} ${glsl_root}/*.glsl ${glsl_root}/*.comp)
list(TRANSFORM glsl_files PREPEND ${glsl_root}/ OUTPUT_VARIABLE glsl_paths)
add_custom_command(
    OUTPUT embedded_glsl.inc
    COMMAND ${CMAKE_COMMAND} -DROOT=${glsl_root} "-DFILES=${glsl_files}" -DOUTPUT=embedded_glsl.inc
            -P ${PROJECT_SOURCE_DIR}/cmake/embed.cmake
    DEPENDS ${glsl_paths} ${PROJECT_SOURCE_DIR}/cmake/embed.cmake
    VERBATIM)
target_sources(glisk PRIVATE embedded_glsl.inc)

add_subdirectory(support)
add_subdirectory(platform)
add_subdirectory(gl)
add_subdirectory(source)
add_subdirectory(runtime)
add_subdirectory(kernel)
add_subdirectory(io)
add_subdirectory(filter)
add_subdirectory(algorithm)
add_subdirectory(testing)

# In a unity build, each layer is one unit.
get_target_property(sources glisk SOURCES)
list(FILTER sources INCLUDE REGEX "\\.cpp$")
foreach(source IN LISTS sources)
    cmake_path(GET source PARENT_PATH layer)
    cmake_path(GET layer FILENAME layer)
    set_source_files_properties(${source} PROPERTIES UNITY_GROUP ${layer})
endforeach()
set_target_properties(glisk PROPERTIES UNITY_BUILD_MODE GROUP)
target_compile_options(glisk PRIVATE $<$<CXX_COMPILER_ID:MSVC>:/bigobj>) # A unit may pass 65,279 sections.
