# cmake -DNM=... -DLIBRARY=... -P symbols.cmake: fails if the library defines a global name that a host may define too.

execute_process(COMMAND ${NM} --defined-only --extern-only ${LIBRARY} OUTPUT_VARIABLE symbols COMMAND_ERROR_IS_FATAL ANY)
if(NOT symbols MATCHES "glisk7Context")
    message(FATAL_ERROR "nm found nothing of glisk in ${LIBRARY}")
endif()
string(REGEX MATCHALL " (_Z[0-9]+)?(glad|GLAD|glfw|gl[A-Z]|egl[A-Z]|stb)[A-Za-z0-9_]*" foreign "${symbols}")
if(foreign)
    message(FATAL_ERROR "${LIBRARY} defines${foreign}")
endif()
