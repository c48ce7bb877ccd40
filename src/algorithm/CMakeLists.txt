target_sources(glisk PRIVATE
    device.cpp fold.cpp histogram.cpp job.cpp job_text.cpp map.cpp pass.cpp scan.cpp select.cpp transform.cpp tuning.cpp)
add_subdirectory(sort)
