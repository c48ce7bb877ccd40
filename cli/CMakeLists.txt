find_package(CLI11 2.1 REQUIRED)
find_package(nlohmann_json 3.10 REQUIRED)

# What turns words and files into values, apart from the program so that tests can call it.
set(number_sources block_data.cpp image_data.cpp npy.cpp numbers.cpp)
add_library(glisk_cli_values STATIC kernel_step.cpp step_arguments.cpp steps.cpp ${number_sources})
glisk_own_target(glisk_cli_values)
target_include_directories(glisk_cli_values PUBLIC ${PROJECT_SOURCE_DIR}/src INTERFACE ${CMAKE_CURRENT_SOURCE_DIR})
target_link_libraries(glisk_cli_values PUBLIC glisk::glisk)

glisk_add_program(glisk_cli
    check.cpp file_plan.cpp filter.cpp info.cpp main.cpp pipeline.cpp progress.cpp run.cpp run_arguments.cpp
    shader_options.cpp)
target_link_libraries(glisk_cli PRIVATE glisk_cli_values CLI11::CLI11 nlohmann_json::nlohmann_json Threads::Threads)
target_compile_definitions(glisk_cli PRIVATE GLISK_VERSION="${PROJECT_VERSION}")
set_target_properties(glisk_cli PROPERTIES OUTPUT_NAME glisk)

# The installed program then runs on a system whose libstdc++ is older than the compiler's.
if(CMAKE_CXX_COMPILER_ID STREQUAL GNU AND NOT BUILD_SHARED_LIBS)
    include(CheckLinkerFlag)
    check_linker_flag(CXX -static-libstdc++ GLISK_HAS_STATIC_LIBSTDCXX)
    target_link_options(glisk_cli PRIVATE $<$<BOOL:${GLISK_HAS_STATIC_LIBSTDCXX}>:-static-libstdc++ -static-libgcc>)
endif()

# The library does the heavy work, and CLI11 is slow to optimise. Only the files that touch each number gain from it.
if(NOT MSVC)
    target_compile_options(glisk_cli PRIVATE -O0)
    target_compile_options(glisk_cli_values PRIVATE -O0)
    set_source_files_properties(${number_sources} PROPERTIES COMPILE_OPTIONS $<$<CONFIG:Release,RelWithDebInfo>:-O2>)
endif()
