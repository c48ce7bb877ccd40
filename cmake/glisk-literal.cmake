# Sets <result> to a C++ `{"bytes", size}` for the bytes in <hex>. Escaping each keeps any text from ending the literal.
function(glisk_literal result hex)
    string(LENGTH "${hex}" digits)
    math(EXPR size "${digits} / 2")
    string(REPEAT "[0-9a-f]" 64 line_of_hex)
    string(REGEX REPLACE "(${line_of_hex})" "\\1\"\n\"" hex "${hex}")
    string(REGEX REPLACE "([0-9a-f][0-9a-f])" "\\\\x\\1" text "${hex}")
    set(${result} "{\n\"${text}\", ${size}}" PARENT_SCOPE)
endfunction()
