find_package(Catch2 REQUIRED)

add_library(glisk_test_support STATIC support/gpu.cpp support/main.cpp support/support.cpp)
glisk_own_target(glisk_test_support)
target_include_directories(glisk_test_support PUBLIC ${CMAKE_CURRENT_SOURCE_DIR} ${PROJECT_SOURCE_DIR}/src)
target_link_libraries(glisk_test_support PUBLIC glisk::glisk Catch2::Catch2)
target_compile_definitions(glisk_test_support PRIVATE GLISK_SOURCE_DIR="${PROJECT_SOURCE_DIR}")
# Tests take longer to optimise than to run.
target_compile_options(glisk_test_support PUBLIC $<$<NOT:$<CXX_COMPILER_ID:MSVC>>:-Og>)

include(configurations.cmake)

add_subdirectory(source)
add_subdirectory(runtime)
add_subdirectory(io)
add_subdirectory(filter)
if(GLISK_BUILD_CLI)
    add_subdirectory(cli)
endif()
if(GLISK_BUILD_DEMOS)
    add_subdirectory(demos)
endif()
add_subdirectory(glsl)
add_subdirectory(headers)
