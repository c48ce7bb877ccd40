target_sources(glisk PRIVATE device.cpp)
