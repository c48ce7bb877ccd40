glisk_add_suite(filter gaussian.cpp reference.cpp tile.cpp)
# The references do enough arithmetic to repay it.
set_source_files_properties(reference.cpp PROPERTIES COMPILE_OPTIONS $<$<NOT:$<CXX_COMPILER_ID:MSVC>>:-O2>)
