glisk_add_suite(algorithm subgroup.cpp)
