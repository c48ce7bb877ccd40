target_sources(glisk PRIVATE gaussian.cpp pass.cpp separable.cpp)
target_sources(glisk PRIVATE bilateral.cpp convolve.cpp edges.cpp median.cpp median_network.cpp neighbourhood.cpp rectangle.cpp)
