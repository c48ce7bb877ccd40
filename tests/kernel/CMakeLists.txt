glisk_add_suite(kernel_text NO_CONTEXT text_test.cpp traps_test.cpp)
glisk_add_suite(kernel CHECKED differential_test.cpp language_test.cpp resources_test.cpp)

find_program(GLISK_GLSLANG glslangValidator)
if(GLISK_GLSLANG)
    target_compile_definitions(test_kernel_text PRIVATE GLISK_GLSLANG="${GLISK_GLSLANG}")
endif()

if(NOT MSVC)
    set(includes "$<TARGET_PROPERTY:glisk,INCLUDE_DIRECTORIES>")
    add_test(NAME kernel_compile_errors
        COMMAND ${CMAKE_COMMAND} -DCOMPILER=${CMAKE_CXX_COMPILER} -DCOMPILER_ID=${CMAKE_CXX_COMPILER_ID}
                "-DINCLUDES=$<JOIN:${includes},|>" -DSOURCE=${CMAKE_CURRENT_SOURCE_DIR}/compile_errors.cpp
                -P ${CMAKE_CURRENT_SOURCE_DIR}/compile_errors.cmake)
endif()
