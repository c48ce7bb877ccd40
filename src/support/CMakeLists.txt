target_sources(glisk PRIVATE embedded.cpp error.cpp extent.cpp text.cpp)
