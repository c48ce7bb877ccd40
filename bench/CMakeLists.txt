find_package(benchmark REQUIRED)

option(GLISK_BENCH_OPENCV "Time OpenCV too, if it is found" ON)

# One file for each topic. The programs in cuda/ are compiled by scripts/bench, on the machine that runs them.
glisk_add_program(glisk_bench
    harness.cpp
)
target_link_libraries(glisk_bench PRIVATE benchmark::benchmark)

# These call GL themselves, through their own copy of the loader.
target_sources(glisk_bench PRIVATE compile.cpp dispatch.cpp transfers.cpp ${PROJECT_SOURCE_DIR}/third_party/glad/gl.c)
target_include_directories(glisk_bench SYSTEM PRIVATE ${PROJECT_SOURCE_DIR}/third_party/glad)
