find_package(CLI11 2.1 REQUIRED)

glisk_add_program(glisk_cli filter.cpp info.cpp main.cpp steps.cpp)
target_include_directories(glisk_cli PRIVATE ${PROJECT_SOURCE_DIR}/src)
target_link_libraries(glisk_cli PRIVATE CLI11::CLI11)
target_compile_definitions(glisk_cli PRIVATE GLISK_VERSION="${PROJECT_VERSION}")
# The library does all the heavy work, and CLI11 is slow to optimise.
target_compile_options(glisk_cli PRIVATE $<$<NOT:$<CXX_COMPILER_ID:MSVC>>:-O0>)
set_target_properties(glisk_cli PROPERTIES OUTPUT_NAME glisk)

if(PROJECT_IS_TOP_LEVEL)
    file(RELATIVE_PATH bin_to_lib ${CMAKE_INSTALL_FULL_BINDIR} ${CMAKE_INSTALL_FULL_LIBDIR})
    set_target_properties(glisk_cli PROPERTIES INSTALL_RPATH $ORIGIN/${bin_to_lib})
    install(TARGETS glisk_cli)
endif()
