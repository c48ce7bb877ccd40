# cmake -DPICTURE=FILE.png -P check_picture.cmake: a demo whose compute work is lost draws a flat picture, which is small.

file(SIZE ${PICTURE} bytes)
if(bytes LESS 100000)
    message(FATAL_ERROR "${PICTURE} has only ${bytes} bytes, so it shows next to nothing")
endif()
