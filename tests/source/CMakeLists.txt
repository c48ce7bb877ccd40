glisk_add_suite(source NO_CONTEXT preprocessor_test.cpp scan_test.cpp)
glisk_add_suite(shaders CHECKED modules_test.cpp rewriting_test.cpp)
