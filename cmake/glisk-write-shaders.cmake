# The build step of glisk_embed_shaders: writes STEM.cpp with FILES and their includes, and STEM.d with what it read.
# It follows every #include, whatever #if is around it. One that it cannot find is left for glisk to resolve or report.

cmake_minimum_required(VERSION 4.4)
include(${CMAKE_CURRENT_LIST_DIR}/glisk-literal.cmake)

set(queue "")
set(aliases "")
set(alias_files "")

# A name that must lead to a file, though the file is not beside whoever uses the name.
macro(add_alias name file)
    if(NOT "${name}" IN_LIST aliases)
        list(APPEND aliases "${name}")
        list(APPEND alias_files "${file}")
    endif()
endmacro()

foreach(name IN LISTS FILES)
    cmake_path(ABSOLUTE_PATH name BASE_DIRECTORY "${BASE}" NORMALIZE OUTPUT_VARIABLE file)
    list(APPEND queue "${file}")
endforeach()
set(roots ${queue})

set(found "")
while(queue)
    list(POP_FRONT queue file)
    if(file IN_LIST found)
        continue()
    endif()
    list(APPEND found "${file}")
    cmake_path(GET file PARENT_PATH beside)
    file(READ "${file}" text)
    string(REGEX MATCHALL "#[ \t]*include[ \t]*[\"<][^\">\r\n]+" directives "${text}")
    foreach(directive IN LISTS directives)
        string(REGEX REPLACE "^[^\"<]*[\"<]/?" "" name "${directive}")
        string(REPLACE "\\" "/" name "${name}")
        foreach(folder IN ITEMS "${beside}" ${INCLUDE_PATHS})
            cmake_path(ABSOLUTE_PATH folder BASE_DIRECTORY "${BASE}" OUTPUT_VARIABLE place)
            cmake_path(ABSOLUTE_PATH name BASE_DIRECTORY "${place}" NORMALIZE OUTPUT_VARIABLE included)
            if(EXISTS "${included}" AND NOT IS_DIRECTORY "${included}")
                list(APPEND queue "${included}")
                if(NOT folder STREQUAL beside)
                    add_alias("${name}" "${included}")
                endif()
                break()
            endif()
        endforeach()
    endforeach()
endwhile()

# Files are named from the nearest folder that holds them all, so no path of the build machine is embedded.
set(top "${BASE}")
foreach(file IN LISTS found)
    cmake_path(IS_PREFIX top "${file}" is_inside)
    cmake_path(HAS_RELATIVE_PART top can_rise)
    while(NOT is_inside AND can_rise)
        cmake_path(GET top PARENT_PATH top)
        cmake_path(IS_PREFIX top "${file}" is_inside)
        cmake_path(HAS_RELATIVE_PART top can_rise)
    endwhile()
endforeach()

function(append_pair list first second_hex)
    string(HEX "${first}" hex)
    glisk_literal(first "${hex}")
    glisk_literal(second "${second_hex}")
    set(${list} "${${list}}{${first}, ${second}},\n" PARENT_SCOPE)
endfunction()

function(append_reference list name file)
    cmake_path(RELATIVE_PATH file BASE_DIRECTORY "${top}")
    string(HEX "#include \"/${file}\"\n" hex)
    append_pair(${list} "${name}" "${hex}")
    set(${list} "${${list}}" PARENT_SCOPE)
endfunction()

set(modules "")
set(programs "")
foreach(name file IN ZIP_LISTS aliases alias_files)
    append_reference(modules "${name}" "${file}")
endforeach()
foreach(name file IN ZIP_LISTS FILES roots)
    append_reference(programs "${name}" "${file}")
endforeach()
set(dependencies "")
foreach(file IN LISTS found)
    cmake_path(RELATIVE_PATH file BASE_DIRECTORY "${top}" OUTPUT_VARIABLE name)
    file(READ "${file}" hex HEX)
    append_pair(modules "${name}" "${hex}")
    string(REGEX REPLACE "([ #])" "\\\\\\1" file "${file}")
    string(APPEND dependencies " ${file}")
endforeach()

string(REGEX REPLACE "([ #])" "\\\\\\1" output "${STEM}.cpp")
file(WRITE "${STEM}.d" "${output}:${dependencies}\n")
file(WRITE "${STEM}.cpp" "#include \"${NAME}.hpp\"

glisk::Program ${NAME}::load(const glisk::Context& gpu, std::string_view file, const glisk::ProgramOptions& options) {
    static const std::vector<glisk::Module> programs{\n${programs}};
    static const std::vector<glisk::Module> modules{\n${modules}};
    glisk::ProgramOptions all = options;
    all.modules.insert(all.modules.begin(), modules.begin(), modules.end());
    if (all.label.empty()) all.label = file;
    std::string names;
    for (const glisk::Module& program : programs) {
        if (program.name == file) return {gpu, program.text, all};
        names += \" '\" + program.name + \"'\";
    }
    throw glisk::Error(glisk::Errc::io, \"'\" + std::string(file) + \"' is not among the embedded shaders:\" + names);
}
")
