glisk_add_suite(cli command_line.cpp)
add_dependencies(test_cli glisk_cli)
