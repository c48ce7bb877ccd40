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

# glisk_add_display_test(<name> <target> <arguments>...): runs a program under a virtual X display.
function(glisk_add_display_test name target)
    # Without -noreset, the server refuses connections for a moment each time its last client leaves.
    add_test(NAME ${name} COMMAND xvfb-run --auto-servernum "--server-args=-screen 0 1280x1024x24 -noreset"
        $<TARGET_FILE:${target}> ${ARGN})
    # Two runs at once may pick the same display number.
    set_tests_properties(${name} PROPERTIES RESOURCE_LOCK display LABELS display TIMEOUT 900
        ENVIRONMENT MESA_SHADER_CACHE_DIR=${PROJECT_BINARY_DIR}/mesa-cache/default)
endfunction()
