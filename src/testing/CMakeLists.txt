target_sources(glisk PRIVATE compare.cpp)
if(GLISK_WITH_IMAGE_FILES)
    target_sources(glisk PRIVATE compare_images.cpp)
endif()
