# Each public header must compile alone. The test is a build, so an unchanged header costs nothing the second time.

set(include_dir ${PROJECT_SOURCE_DIR}/include)
file(GLOB_RECURSE headers CONFIGURE_DEPENDS RELATIVE ${include_dir} ${include_dir}/*.hpp)
set(sources "")
foreach(header IN LISTS headers)
    file(CONFIGURE OUTPUT ${header}.cpp CONTENT "#include <${header}>\n")
    list(APPEND sources ${CMAKE_CURRENT_BINARY_DIR}/${header}.cpp)
endforeach()

add_library(public_headers OBJECT EXCLUDE_FROM_ALL ${sources})
glisk_own_target(public_headers)
set_target_properties(public_headers PROPERTIES UNITY_BUILD OFF)
target_link_libraries(public_headers PRIVATE glisk::glisk)
add_test(NAME public_headers
    COMMAND ${CMAKE_COMMAND} --build ${PROJECT_BINARY_DIR} --target public_headers --config $<CONFIG>)
set_tests_properties(public_headers PROPERTIES RUN_SERIAL ON)
