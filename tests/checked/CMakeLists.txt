glisk_add_suite(checked faults.cpp kernels.cpp printing.cpp races.cpp valid.cpp)

# These two configurations give the kernels their two shapes.
glisk_add_program(test_own_kernels own_algorithms.cpp own_filters.cpp)
target_link_libraries(test_own_kernels PRIVATE glisk_test_support)
glisk_add_test(own_kernels default test_own_kernels)
glisk_add_test(own_kernels gl43 test_own_kernels)
