# The suite replays the seeds through the ordinary library.
glisk_add_suite(fuzz NO_CONTEXT cache.cpp entry.cpp log.cpp replay.cpp shader.cpp)
target_compile_definitions(test_fuzz PRIVATE GLISK_FUZZ_TARGET=shader)
if(GLISK_BUILD_CLI)
    target_sources(test_fuzz PRIVATE values.cpp)
    target_link_libraries(test_fuzz PRIVATE glisk_cli_values)
    target_compile_definitions(test_fuzz PRIVATE GLISK_HAS_CLI)
endif()

option(GLISK_BUILD_FUZZERS "Build the libFuzzer programs that scripts/fuzz runs; needs clang and Ninja" OFF)
if(NOT GLISK_BUILD_FUZZERS)
    return()
endif()

function(glisk_instrument target)
    set(flags -fsanitize=fuzzer,address,undefined -fno-sanitize-recover=all)
    target_compile_features(${target} PRIVATE cxx_std_23)
    target_compile_options(${target} PRIVATE -O1 -g1 ${flags})
    target_link_options(${target} PRIVATE ${flags})
    target_compile_definitions(${target} PRIVATE _GLIBCXX_ASSERTIONS)
    target_include_directories(${target} PRIVATE $<TARGET_PROPERTY:glisk,INCLUDE_DIRECTORIES> ${PROJECT_SOURCE_DIR}/cli)
    target_link_libraries(${target} PRIVATE glm::glm)
endfunction()

# glisk_add_instrumented(<name> <patterns>...): the library instrumented_<name>, from the sources that match.
function(glisk_add_instrumented name)
    list(TRANSFORM ARGN PREPEND ${PROJECT_SOURCE_DIR}/)
    file(GLOB sources CONFIGURE_DEPENDS ${ARGN})
    add_library(instrumented_${name} STATIC ${sources})
    glisk_instrument(instrumented_${name})
endfunction()

# glisk_add_fuzzer(<name> <libraries>...): the program fuzz_<name>.
function(glisk_add_fuzzer name)
    add_executable(fuzz_${name} entry.cpp ${name}.cpp)
    target_compile_definitions(fuzz_${name} PRIVATE GLISK_FUZZ_TARGET=${name})
    target_link_libraries(fuzz_${name} PRIVATE ${ARGN})
    glisk_instrument(fuzz_${name})
endfunction()

glisk_add_instrumented(support src/support/*.cpp)
add_custom_target(embedded_glsl DEPENDS ${PROJECT_BINARY_DIR}/src/embedded_glsl.inc)
add_dependencies(instrumented_support embedded_glsl)
glisk_add_instrumented(source src/source/*.cpp)
glisk_add_instrumented(cache src/runtime/binary_cache.cpp)
glisk_add_instrumented(io src/io/*.cpp)
glisk_add_instrumented(cli cli/npy.cpp cli/numbers.cpp cli/*step*.cpp)

glisk_add_fuzzer(shader instrumented_source instrumented_support)
glisk_add_fuzzer(log instrumented_source instrumented_support)
glisk_add_fuzzer(cache instrumented_cache instrumented_support)
# A step names its filter, so the rest of the library must be there, though it never runs.
glisk_add_fuzzer(values instrumented_cli instrumented_io instrumented_support glisk::glisk)
