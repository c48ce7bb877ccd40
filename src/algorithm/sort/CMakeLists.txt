target_sources(glisk PRIVATE job.cpp merge.cpp radix.cpp sort.cpp tuning.cpp values.cpp)
