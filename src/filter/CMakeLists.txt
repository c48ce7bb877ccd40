# Geometry, colour and measures.
target_sources(glisk PRIVATE
    colour.cpp measure.cpp pointwise.cpp pyramid.cpp resize.cpp resize_weights.cpp summed_area.cpp warp.cpp)

target_sources(glisk PRIVATE gaussian.cpp pass.cpp separable.cpp)
target_sources(glisk PRIVATE bilateral.cpp convolve.cpp edges.cpp median.cpp median_network.cpp neighbourhood.cpp rectangle.cpp)
