glisk_add_suite(io_codecs NO_CONTEXT decode.cpp fixtures.cpp save.cpp)
target_include_directories(test_io_codecs SYSTEM PRIVATE ${GLISK_STB_INCLUDE_DIR})
target_link_libraries(test_io_codecs PRIVATE JPEG::JPEG ZLIB::ZLIB)

glisk_add_suite(io CHECKED image_file.cpp)
