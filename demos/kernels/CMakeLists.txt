# Kernels in C++ alone. Each takes the path of a picture to write, or with none checks a small run.
foreach(name IN ITEMS mandelbrot nbody path_tracer)
    glisk_add_demo(${name} ${name}.cpp)
    set_property(GLOBAL APPEND PROPERTY GLISK_CHECKED_DEMOS ${name})
endforeach()
