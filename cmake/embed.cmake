# cmake -DROOT=<folder> -DFILES=<paths in it> -DOUTPUT=<file> -P embed.cmake
# Writes one `{"path", {"bytes", size}},` per file. Escaping every byte keeps any text from ending its literal.

string(REPEAT "[0-9a-f]" 64 line_of_hex)
set(entries "")
foreach(path IN LISTS FILES)
    file(READ "${ROOT}/${path}" hex HEX)
    file(SIZE "${ROOT}/${path}" size)
    string(REGEX REPLACE "(${line_of_hex})" "\\1\"\n\"" hex "${hex}")
    string(REGEX REPLACE "([0-9a-f][0-9a-f])" "\\\\x\\1" text "${hex}")
    string(APPEND entries "{\"${path}\", {\n\"${text}\", ${size}}},\n")
endforeach()
file(WRITE "${OUTPUT}" "${entries}")
