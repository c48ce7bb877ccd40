if(GLISK_WITH_IMAGE_FILES)
    target_sources(glisk PRIVATE
        bmp.cpp decode.cpp encode.cpp files.cpp image_file.cpp jpeg.cpp orientation.cpp png.cpp pnm.cpp stb.cpp)
    target_include_directories(glisk SYSTEM PRIVATE ${GLISK_STB_INCLUDE_DIR})
    target_link_libraries(glisk PRIVATE EXIF::EXIF JPEG::JPEG PNG::PNG)
endif()
