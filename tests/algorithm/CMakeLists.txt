glisk_add_suite(sort sort.cpp)
glisk_add_suite(algorithm elements.cpp scans.cpp subgroup.cpp)
