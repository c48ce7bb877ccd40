# What other libraries' first examples do, with glisk. Each exits with 0 only if its result is right.
foreach(name IN ITEMS computesharp_double first_example fshade_add fshade_builtins slangpy_compute vuh_ping_pong vuh_saxpy)
    glisk_add_demo(${name} ${name}.cpp)
    set_property(GLOBAL APPEND PROPERTY GLISK_CHECKED_DEMOS ${name})
endforeach()
