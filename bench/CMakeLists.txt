find_package(benchmark REQUIRED)

option(GLISK_BENCH_OPENCV "Time OpenCV too, if it is found" ON)
option(GLISK_BENCH_BOOST "Time Boost.Compute too, if it and OpenCL are found" ON)

# One file for each topic. The programs in cuda/ are compiled by scripts/bench, on the machine that runs them.
glisk_add_program(glisk_bench
    algorithms.cpp
    buffer_operations.cpp
    checked.cpp
    geometry.cpp
    harness.cpp
    image_operations.cpp
    kernels.cpp
    neighbourhood.cpp
    sort.cpp
)
target_link_libraries(glisk_bench PRIVATE benchmark::benchmark)

# These call GL themselves, through their own copy of the loader.
target_sources(glisk_bench PRIVATE compile.cpp dispatch.cpp transfers.cpp ${PROJECT_SOURCE_DIR}/third_party/glad/gl.c)
target_include_directories(glisk_bench SYSTEM PRIVATE ${PROJECT_SOURCE_DIR}/third_party/glad)

if(GLISK_BENCH_OPENCV)
    find_package(OpenCVImgproc)
    if(OpenCVImgproc_FOUND)
        target_compile_definitions(glisk_bench PRIVATE GLISK_BENCH_OPENCV)
        target_link_libraries(glisk_bench PRIVATE OpenCV::imgproc)
    endif()
endif()

if(GLISK_BENCH_BOOST)
    find_package(OpenCL QUIET)
    find_path(GLISK_BOOST_INCLUDE_DIR boost/compute.hpp)
    if(OpenCL_FOUND AND GLISK_BOOST_INCLUDE_DIR)
        target_sources(glisk_bench PRIVATE sort_boost.cpp)
        # GCC 16 merges two destructors in Boost's headers, and then warns of the size of one.
        set_source_files_properties(sort_boost.cpp PROPERTIES COMPILE_OPTIONS $<$<CXX_COMPILER_ID:GNU>:-Wno-array-bounds>)
        target_compile_definitions(glisk_bench PRIVATE CL_TARGET_OPENCL_VERSION=120)
        target_include_directories(glisk_bench SYSTEM PRIVATE ${GLISK_BOOST_INCLUDE_DIR})
        target_link_libraries(glisk_bench PRIVATE OpenCL::OpenCL)
    endif()
endif()
