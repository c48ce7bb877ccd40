target_sources(glisk PRIVATE device.cpp)
add_subdirectory(sort)
