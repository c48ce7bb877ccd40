glisk_add_program(test_demos tour.cpp)
target_link_libraries(test_demos PRIVATE glisk_test_support)
add_dependencies(test_demos tour)
glisk_add_test(demos default test_demos)

get_property(checked_demos GLOBAL PROPERTY GLISK_CHECKED_DEMOS)
foreach(demo IN LISTS checked_demos)
    glisk_add_test(${demo} default ${demo})
endforeach()
