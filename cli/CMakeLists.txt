find_package(CLI11 2.1 REQUIRED)

glisk_add_program(glisk_cli
    file_plan.cpp filter.cpp info.cpp kernel_step.cpp main.cpp pipeline.cpp progress.cpp step_arguments.cpp steps.cpp)
target_include_directories(glisk_cli PRIVATE ${PROJECT_SOURCE_DIR}/src)
target_link_libraries(glisk_cli PRIVATE CLI11::CLI11 Threads::Threads)
target_compile_definitions(glisk_cli PRIVATE GLISK_VERSION="${PROJECT_VERSION}")
# The library does all the heavy work, and CLI11 is slow to optimise.
target_compile_options(glisk_cli PRIVATE $<$<NOT:$<CXX_COMPILER_ID:MSVC>>:-O0>)
set_target_properties(glisk_cli PROPERTIES OUTPUT_NAME glisk)

# `glisk check` and `glisk run`. Those files that touch each number are optimised after all.
find_package(nlohmann_json 3.10 REQUIRED)
set(number_sources block_data.cpp image_data.cpp npy.cpp numbers.cpp)
target_sources(glisk_cli PRIVATE check.cpp run.cpp run_arguments.cpp shader_options.cpp ${number_sources})
target_link_libraries(glisk_cli PRIVATE nlohmann_json::nlohmann_json)
set_source_files_properties(${number_sources} PROPERTIES COMPILE_OPTIONS $<$<NOT:$<CXX_COMPILER_ID:MSVC>>:-O2>)

if(PROJECT_IS_TOP_LEVEL)
    file(RELATIVE_PATH bin_to_lib ${CMAKE_INSTALL_FULL_BINDIR} ${CMAKE_INSTALL_FULL_LIBDIR})
    set_target_properties(glisk_cli PROPERTIES INSTALL_RPATH $ORIGIN/${bin_to_lib})
    install(TARGETS glisk_cli)
endif()
