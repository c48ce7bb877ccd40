glisk_add_suite(source NO_CONTEXT preprocessor_test.cpp scan_test.cpp)
