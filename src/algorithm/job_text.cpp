// Writes the GLSL that loads, maps and stores a job's elements.

#include "algorithm/device.hpp"
#include "algorithm/pass.hpp"
#include "support/text.hpp"

#include <algorithm>

namespace glisk::algo {
namespace {

using detail::concat;

std::string renamed(std::string_view traced, std::string_view name) {
    std::string text;
    for (std::size_t at = 0; (at = traced.find(detail::traced_name)) != std::string_view::npos;) {
        text.append(traced.substr(0, at)).append(name);
        traced.remove_prefix(at + detail::traced_name.size());
    }
    return text.append(traced) + '\n';
}

// `T name(uint byte)`, for a value that starts at that byte of an array of words.
std::string reader_of(const TypeInfo& type, const std::string& name, const std::string& words) {
    const std::string head = concat(traced_type(type), ' ', name, "(uint byte) { return ");
    if (type.size >= 4) return word_loader(type, name + "_at", words) + head + name + "_at(byte >> 2u); }\n";
    const std::string word = concat(traced_type(type) == "int" ? "int(" : "(", words, "[byte >> 2u])");
    return concat(head, traced_type(type), "(bitfieldExtract(", word, ", int(byte & 3u) * 8, ", 8 * type.size,
                  ")); }\n");
}

// The macro `alias` for a type, the variable NAME_words, and split_NAME(value) and join_NAME() to fill and read that.
// Padding becomes zero. The tracer's storer would change a part of a word by atomics, which a variable does not allow.
std::string word_form(const TypeInfo& type, const std::string& alias, const std::string& name) {
    const std::string words = name + "_words";
    std::string text = concat("uint ", words, '[', type.size / 4, "];\n#define atomicAnd(word, bits)\n",
                              "#define atomicOr(word, bits) word |= bits\n", word_storer(type, "write_" + name, words),
                              "#undef atomicAnd\n#undef atomicOr\n", word_loader(type, "read_" + name, words),
                              "#define ", alias, ' ', traced_type(type), '\n', alias, " join_", name,
                              "() { return read_", name, "(0u); }\nvoid split_", name, '(', alias, " value) {\n");
    for (std::size_t word = 0; word < type.size / 4; ++word) text += concat("    ", words, '[', word, "] = 0u;\n");
    return concat(text, "    write_", name, "(0u, value);\n}\n");
}

std::string quad_words(const std::string& array, std::size_t quad) {
    return concat(array, '[', 4 * quad, "], ", array, '[', 4 * quad + 1, "], ", array, '[', 4 * quad + 2, "], ", array,
                  '[', 4 * quad + 3, ']');
}

// An array is bound as NAME_words, and by its route as NAME_quads or NAME_texels. Its first element is at the byte
// NAME_start. A pack passes through the variable NAME_pack.
std::string array_declarations(const std::string& name, const std::string& access, Route route,
                               std::size_t pack_bytes) {
    std::string text =
        concat(access, "buffer Words_", name, " { uint ", name, "_words[]; };\nuniform uint ", name, "_start;\n");
    if (route == Route::quads) text += concat(access, "buffer Quads_", name, " { uvec4 ", name, "_quads[]; };\n");
    if (route >= Route::texel_words) text += concat("uniform usamplerBuffer ", name, "_texels;\n");
    return route == Route::words ? text : concat(text, "uint ", name, "_pack[", pack_bytes / 4, "];\n");
}

std::string quad_index(const std::string& name, std::size_t pack, std::size_t pack_quads, std::size_t quad) {
    return concat('(', name, "_start >> 4u) + i / ", pack, "u * ", pack_quads, "u + ", quad, 'u');
}

// Only the first piece is bound without the element before it.
std::string element_index(const Leaf& leaf, const std::string& i) {
    return leaf.lags ? concat("(base == 0u ? max(", i, ", 1u) - 1u : ", i, ')') : concat('(', i, ')');
}

// Statements that fill NAME_pack.
std::string pack_loads(const std::string& name, const Leaf& leaf, Route route, std::size_t pack) {
    std::string text;
    if (route == Route::texel_words) {
        const std::size_t words = leaf.type->size / 4;
        for (std::size_t word = 0; word < pack * words; ++word)
            text += concat("    ", name, "_pack[", word, "] = texelFetch(", name, "_texels, int((", name,
                           "_start >> 2u) + ", element_index(leaf, concat("i + ", word / words, 'u')), " * ", words,
                           "u + ", word % words, "u)).x;\n");
        return text;
    }
    const std::size_t quads = pack * leaf.type->size / 16;
    for (std::size_t quad = 0; quad < quads; ++quad) {
        const std::string index = quad_index(name, pack, quads, quad);
        text += route == Route::quads ? concat("    quad = ", name, "_quads[", index, "];\n")
                                      : concat("    quad = texelFetch(", name, "_texels, int(", index, "));\n");
        for (std::size_t word = 0; word < 4; ++word)
            text += concat("    ", name, "_pack[", 4 * quad + word, "] = quad[", word, "];\n");
    }
    return text;
}

class InputWriter {
public:
    // The table is read an element at a time.
    InputWriter(const Variant& variant, bool is_table)
        : variant_(variant), inputs_(is_table ? variant.job.table : variant.job.inputs), is_table_(is_table),
          prefix_(is_table ? "table_" : ""), row_(is_table ? "TTableRow" : "TRow"),
          item_(is_table ? "TTableItem" : "TItem") {}

    std::string write() && {
        write_rows();
        if (!is_table_) write_packs();
        if (!inputs_.scalars.empty())
            text_ += concat("uniform uint ", prefix_, "scalars[", inputs_.scalars.size(), "];\n");
        std::string members;
        std::string values;
        for (const Field& field : inputs_.fields) {
            values += (values.empty() ? "" : ", ") + expression(*field.source, field.lags);
            members += concat(traced_type(*field.source->type), ' ', field.name, "; ");
        }
        return concat(text_, "struct ", item_, " { ", members, "};\n", item_, ' ', prefix_, "evaluate(", row_,
                      " row, uint index) { return ", item_, '(', values, "); }\n");
    }

private:
    [[nodiscard]] std::string leaf_name(std::size_t leaf) const { return concat(prefix_, "in", leaf); }

    void write_rows() {
        const std::string access = variant_.job.is_in_place ? "readonly " : "restrict readonly ";
        std::string members;
        std::string loads;
        for (std::size_t i = 0; i < inputs_.leaves.size(); ++i) {
            const Leaf& leaf = inputs_.leaves[i];
            const std::string name = leaf_name(i);
            const std::string type = traced_type(*leaf.type);
            const std::string index = element_index(leaf, "i");
            const Route route = variant_.route_of(leaf);
            text_ += array_declarations(name, access, route, variant_.tiling.pack * leaf.type->size);
            if (is_table_ && route == Route::texel_words) {
                text_ +=
                    concat(word_loader(*leaf.type, "read_" + name, name + "_pack"), type, " load_", name,
                           "(uint i) {\n", pack_loads(name, leaf, route, 1), "    return read_", name, "(0u);\n}\n");
            } else if (leaf.type->size >= 4) {
                text_ += concat(word_loader(*leaf.type, "read_" + name, name + "_words"), type, " load_", name,
                                "(uint i) { return read_", name, "((", name, "_start >> 2u) + ", index, " * ",
                                leaf.type->size / 4, "u); }\n");
            } else {
                text_ += concat(reader_of(*leaf.type, "read_" + name, name + "_words"), type, " load_", name,
                                "(uint i) { return read_", name, '(', name, "_start + ", index, " * ", leaf.type->size,
                                "u); }\n");
            }
            members += concat(type, " leaf", i, "; ");
            loads += concat("row.leaf", i, " = load_", name, "(i); ");
        }
        if (members.empty()) members = "uint nothing; ", loads = "row.nothing = 0u; ";
        text_ += concat("struct ", row_, " { ", members, "};\n", row_, ' ', prefix_, "load_row(uint i) { ", row_,
                        " row; ", loads, "return row; }\n");
    }

    void write_packs() {
        const std::size_t pack = variant_.tiling.pack;
        std::string body;
        for (std::size_t i = 0; i < inputs_.leaves.size(); ++i) {
            const Leaf& leaf = inputs_.leaves[i];
            const std::string name = leaf_name(i);
            const Route route = variant_.route_of(leaf);
            if (route != Route::words) {
                text_ += reader_of(*leaf.type, "unpack_" + name, name + "_pack");
                body += pack_loads(name, leaf, route, pack);
            }
            for (std::size_t slot = 0; slot < pack; ++slot)
                body += concat("    pack[", slot, "].leaf", i, " = ",
                               route != Route::words ? concat("unpack_", name, '(', slot * leaf.type->size)
                                                     : concat("load_", name, "(i + ", slot),
                               "u);\n");
        }
        for (std::size_t slot = 0; inputs_.leaves.empty() && slot < pack; ++slot)
            body += concat("    pack[", slot, "] = load_row(i);\n");
        text_ += concat("void load_pack(uint i, out TRow pack[", pack, "]) {\n    uvec4 quad;\n", body, "}\n");
    }

    // Walks in the order of Inputs::add.
    std::string expression(const Source& source, bool lags) {
        if (source.kind == Source::Kind::buffer) return concat("row.leaf", inputs_.leaf_index(source, lags));
        if (source.kind == Source::Kind::index) return lags ? "max(index, 1u) - 1u" : "index";
        if (source.kind == Source::Kind::scalar) {
            const std::string name = concat(prefix_, "scalar", scalar_bytes_);
            text_ += reader_of(*source.type, name, prefix_ + "scalars");
            const std::size_t first =
                std::exchange(scalar_bytes_, scalar_bytes_ + 4 * detail::divide_up(source.type->size, 4));
            return concat(name, '(', first, "u)");
        }
        const auto known = std::find(functions_.begin(), functions_.end(), source.text);
        std::string call = concat(prefix_, "map", known - functions_.begin(), "_function");
        if (known == functions_.end()) {
            functions_.emplace_back(source.text);
            text_ += renamed(source.text, call);
        }
        call += '(';
        for (const Source& argument : source.arguments) {
            if (call.back() != '(') call += ", ";
            call += expression(argument, lags);
        }
        return call + ')';
    }

    const Variant& variant_;
    const Inputs& inputs_;
    bool is_table_;
    std::string prefix_, row_, item_;
    std::string text_;
    std::size_t scalar_bytes_ = 0;
    std::vector<std::string_view> functions_;
};

std::string output_text(const Variant& variant) {
    const TypeInfo& type = *variant.job.output->type;
    const std::size_t pack = variant.tiling.pack;
    const std::size_t words = type.size / 4;
    const std::size_t quads = variant.output_route() == Route::quads ? pack * type.size / 16 : 0;
    std::string text = array_declarations("out", variant.job.is_in_place ? "writeonly " : "restrict writeonly ",
                                          variant.output_route(), pack * type.size);
    text +=
        concat(word_form(type, "TOutput", "output"), "void store(uint i, TOutput value) {\n    split_output(value);\n");
    for (std::size_t word = 0; word < words; ++word)
        text +=
            concat("    out_words[(out_start >> 2u) + i * ", words, "u + ", word, "u] = output_words[", word, "];\n");
    text += concat("}\nvoid store_pack(uint i, TOutput pack[", pack, "]) {\n");
    for (std::size_t slot = 0; slot < pack; ++slot) {
        text += quads > 0 ? concat("    split_output(pack[", slot, "]);\n")
                          : concat("    store(i + ", slot, "u, pack[", slot, "]);\n");
        for (std::size_t word = 0; quads > 0 && word < words; ++word)
            text += concat("    out_pack[", slot * words + word, "] = output_words[", word, "];\n");
    }
    for (std::size_t quad = 0; quad < quads; ++quad)
        text += concat("    out_quads[", quad_index("out", pack, quads, quad), "] = uvec4(",
                       quad_words("out_pack", quad), ");\n");
    return text + "}\n";
}

std::string monoid_text(const Monoid& monoid) {
    const std::size_t words = monoid.type->size / 4;
    std::string text = concat(renamed(monoid.text, "custom_operator"), "#define ELEMENT_WORDS ", words, '\n',
                              word_form(*monoid.type, "TElement", "element"), "TElement element_identity() {\n");
    for (std::size_t word = 0; word < words; ++word) {
        std::uint32_t bits = 0;
        monoid.identity.copy(reinterpret_cast<char*>(&bits), sizeof bits, 4 * word);
        text += concat("    element_words[", word, "] = ", bits, "u;\n");
    }
    return text + "    return join_element();\n}\n";
}

std::string unrolled(std::string_view macro, std::string_view index, std::size_t count) {
    std::string text = concat("#define ", macro, "(code)");
    for (std::size_t i = 0; i < count; ++i) text += concat(" { const uint ", index, " = ", i, "u; code }");
    return text + '\n';
}

} // namespace

std::string job_text(const Variant& variant) {
    const Job& job = variant.job;
    const Tiling& tiling = variant.tiling;
    std::string text = "uniform uint base;\n" + InputWriter(variant, false).write();
    if (!job.table.fields.empty()) text += InputWriter(variant, true).write();
    if (variant.stores != Stores::nothing) text += output_text(variant);
    if (job.monoid != nullptr) text += monoid_text(*job.monoid);

    // Last, so that they leave the user's names alone.
    std::istringstream macros(
        concat(variant.macros, "THREADS=", tiling.threads, " PACK=", tiling.pack, " ROWS=", tiling.rows));
    for (std::string macro; macros >> macro;) {
        std::replace(macro.begin(), macro.end(), '=', ' ');
        text += "#define " + macro + '\n';
    }
    return text + unrolled("EACH_ROW", "row", tiling.rows) + unrolled("EACH_SLOT", "slot", tiling.pack);
}

} // namespace glisk::algo
