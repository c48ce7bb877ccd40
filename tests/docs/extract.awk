# Turns the C++ blocks of Markdown pages into test cases. Their #include lines go to the top.

/^```cpp( file)?$/ {
    is_inside = 1
    is_function = $2 == ""
    if (is_function) {
        page = FILENAME
        sub(/.*\//, "", page)
        code = code "TEST_CASE(\"" page ":" FNR "\") { REQUIRE_NOTHROW(example_" NR "(test::gpu())); }\n"
        declarations = declarations "static void example_" NR "(glisk::Context& gpu);\n"
        code = code "static void example_" NR "(glisk::Context& gpu) {{\n"
    }
    code = code "#line " FNR + 1 " \"" FILENAME "\"\n"
    next
}
is_inside && /^```/ {
    is_inside = 0
    if (is_function) code = code "}}\n"
}
is_inside && /^#include/ {
    includes = includes $0 "\n"
    $0 = ""
}
is_inside { code = code $0 "\n" }

END {
    print "#include \"support/support.hpp\"\n#include <glisk/glisk.hpp>\n#include <fstream>\n#include <iostream>"
    print includes declarations code
}
