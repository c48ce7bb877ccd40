glisk_add_suite(checked faults.cpp kernels.cpp printing.cpp races.cpp valid.cpp)
