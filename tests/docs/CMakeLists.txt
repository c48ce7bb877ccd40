# Compiles and runs the C++ in these pages. A block fenced as `cpp` becomes a function with a context `gpu` in scope;
# one fenced as `cpp file` stands outside any function.
set(pages
    README.md
    docs/algorithms.md
    docs/buffers.md
    docs/debugging.md
    docs/errors.md
    docs/filters.md
    docs/geometry-and-colour.md
    docs/getting-started.md
    docs/images.md
    docs/kernels.md
    docs/programs.md
    docs/testing.md)
list(TRANSFORM pages PREPEND ${PROJECT_SOURCE_DIR}/)

add_custom_command(
    OUTPUT examples.cpp
    COMMAND awk -f ${CMAKE_CURRENT_SOURCE_DIR}/extract.awk ${pages} > examples.cpp
    DEPENDS extract.awk ${pages}
    VERBATIM)
glisk_add_program(test_docs examples.cpp)
target_link_libraries(test_docs PRIVATE glisk_test_support)
target_compile_options(test_docs PRIVATE -Wno-shadow -Wno-unused -Wno-unused-parameter)
glisk_add_test(docs default test_docs)

if(GLISK_BUILD_CLI)
    glisk_add_test(newcomer default ${CMAKE_COMMAND} -DPAGE=${PROJECT_SOURCE_DIR}/docs/testing.md
        -DGENERATOR=${CMAKE_GENERATOR} -DBIN=$<TARGET_FILE_DIR:glisk_cli> -P ${CMAKE_CURRENT_SOURCE_DIR}/newcomer.cmake)
endif()
