# For scripts/lint.
glisk_add_program(prepare_glsl prepare_glsl.cpp)
target_include_directories(prepare_glsl PRIVATE ${PROJECT_SOURCE_DIR}/src)
