glisk_add_suite(checked faults.cpp printing.cpp races.cpp valid.cpp)
