glisk_add_suite(kernel_text NO_CONTEXT text_test.cpp)
glisk_add_suite(kernel language_test.cpp)
