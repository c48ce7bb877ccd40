target_sources(glisk PRIVATE capabilities.cpp formats.cpp functions.cpp objects.cpp program_binding.cpp state.cpp types.cpp)
