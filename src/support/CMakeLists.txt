target_sources(glisk PRIVATE embedded.cpp error.cpp extent.cpp files.cpp text.cpp)
