target_sources(glisk PRIVATE gaussian.cpp pass.cpp separable.cpp)
