glisk_add_suite(cli NO_CONTEXT command_line.cpp filter_command.cpp) # One driver is enough.
add_dependencies(test_cli glisk_cli)

find_package(nlohmann_json 3.10 REQUIRED)
target_sources(test_cli PRIVATE shader_commands.cpp)
target_link_libraries(test_cli PRIVATE nlohmann_json::nlohmann_json)
