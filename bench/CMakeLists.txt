find_package(benchmark REQUIRED)

option(GLISK_BENCH_OPENCV "Time OpenCV too, if it is found" ON)

# One file for each topic. The programs in cuda/ are compiled by scripts/bench, on the machine that runs them.
glisk_add_program(glisk_bench
    harness.cpp
)
target_link_libraries(glisk_bench PRIVATE benchmark::benchmark)
