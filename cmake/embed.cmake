# cmake -DROOT=<folder> -DFILES=<paths in it> -DOUTPUT=<file> -P embed.cmake
# Writes one `{"path", {"bytes", size}},` for each of the library's GLSL files.

include(${CMAKE_CURRENT_LIST_DIR}/glisk-literal.cmake)

set(entries "")
foreach(path IN LISTS FILES)
    file(READ "${ROOT}/${path}" hex HEX)
    glisk_literal(text "${hex}")
    string(APPEND entries "{\"${path}\", ${text}},\n")
endforeach()
file(WRITE "${OUTPUT}" "${entries}")
