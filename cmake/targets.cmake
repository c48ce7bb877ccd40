# Settings for glisk's own targets. None of them reaches a project that uses glisk.

function(glisk_own_target target)
    if(MSVC)
        target_compile_options(${target} PRIVATE /W4 $<$<BOOL:${GLISK_WERROR}>:/WX>)
    else()
        target_compile_options(${target} PRIVATE
            $<$<COMPILE_LANGUAGE:CXX>:-Wall -Wextra -Wpedantic -Wshadow $<$<BOOL:${GLISK_WERROR}>:-Werror>>)
    endif()
endfunction()

# glisk_add_program(<target> <sources>...): a program that links the library.
function(glisk_add_program target)
    add_executable(${target} ${ARGN})
    target_link_libraries(${target} PRIVATE glisk::glisk)
    glisk_own_target(${target})
endfunction()
