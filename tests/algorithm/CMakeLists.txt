glisk_add_suite(algorithm subgroup.cpp)
glisk_add_suite(sort sort.cpp)
