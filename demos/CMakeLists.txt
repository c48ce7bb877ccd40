# glisk_add_demo(<name> <sources>...): a program that finds its shaders under GLISK_DEMO_DIR.
function(glisk_add_demo name)
    glisk_add_program(${name} ${ARGN})
    target_compile_definitions(${name} PRIVATE GLISK_DEMO_DIR="${CMAKE_CURRENT_SOURCE_DIR}")
endfunction()

glisk_add_demo(tour tour.cpp)
glisk_add_demo(state_machine state_machine.cpp)
set_property(GLOBAL APPEND PROPERTY GLISK_CHECKED_DEMOS state_machine)

add_subdirectory(renderer)

add_subdirectory(kernels)
add_subdirectory(peers)
