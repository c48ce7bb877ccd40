#include "kernel/words.hpp"

#include "kernel/names.hpp"
#include "kernel/trace.hpp"
#include "kernel/types.hpp"

#include <glisk/shader/text.hpp>

namespace glisk::tracer {
namespace {

std::string sum_of(const std::string& terms, const std::string& more) {
    return terms.empty() || terms == "0" ? more : more == "0" ? terms : terms + " + " + more;
}

// The lowest bit, within its word, of the byte `at` further on.
std::string first_bit(const WordAddress& address, std::size_t at) {
    if (address.bytes.empty()) return std::to_string((address.offset + at) % 4 * 8);
    return "((" + sum_of(address.bytes, std::to_string(address.offset + at)) + ") & 3) * 8";
}

void require_whole_words(const TypeInfo& type, const WordAddress& address, std::size_t at) {
    if ((address.offset + at) % std::min<std::size_t>(type.size, 4) != 0)
        detail::fail(Errc::layout_mismatch, "a ", type.size, "-byte member lies at byte ", address.offset + at,
                     ", across the words that GLSL reads; do not pack the struct");
}

std::string load_at(const TypeInfo& type, const WordAddress& address, std::size_t at) {
    if (!is_scalar(type)) {
        std::string text = type_text(type) + '(';
        for_each_part(type, [&](const TypeInfo& inner, std::size_t offset) {
            text += (text.back() == '(' ? "" : ", ") + load_at(inner, address, at + offset);
        });
        return text + ')';
    }
    require_whole_words(type, address, at);
    const Scalar scalar = glsl_shape(type.shape).scalar;
    if (type.size == 4) return from_word(scalar, address.element(at));
    if (type.size == 8) {
        const std::string words = "uvec2(" + address.element(at) + ", " + address.element(at + 4) + ')';
        return scalar == Scalar::float64 ? "packDouble2x32(" + words + ')' : words;
    }
    const std::string bits = "bitfieldExtract(" + from_word(scalar, address.element(at)) + ", " +
                             first_bit(address, at) + ", " + std::to_string(8 * type.size) + ')';
    return scalar == Scalar::boolean ? "bool(" + bits + ')' : bits;
}

class WordStore {
public:
    explicit WordStore(const WordAddress& address) : address_(address) {}

    void add(const TypeInfo& type, std::size_t at, const std::string& value) {
        if (!is_scalar(type)) {
            std::size_t i = 0;
            return for_each_part(type, [&](const TypeInfo& inner, std::size_t offset) {
                const bool is_vector = type.has_shape() && type.shape.columns == 1;
                const std::string part = is_vector               ? std::string{'.', "xyzw"[i]}
                                         : !type.members.empty() ? '.' + member_name(type.members[i])
                                                                 : '[' + std::to_string(i) + ']';
                ++i;
                add(inner, at + offset, value + part);
            });
        }
        require_whole_words(type, address_, at);
        const Scalar scalar = glsl_shape(type.shape).scalar;
        if (type.size == 4) {
            lines_.push_back(address_.element(at) + " = " + to_word(scalar, value) + ';');
        } else if (type.size == 8) {
            add(shape_type({Scalar::uint32, 2}), at,
                scalar == Scalar::float64 ? "unpackDouble2x32(" + value + ')' : value);
        } else {
            add_field(type.size, at, to_word(scalar, value));
        }
    }

    std::vector<std::string> finish() {
        flush();
        return std::move(lines_);
    }

private:
    // Fields gather until the next one lies in another word.
    void add_field(std::size_t bytes, std::size_t at, const std::string& value) {
        if (std::string word = address_.element(at); word != word_) {
            flush();
            word_ = std::move(word);
        }
        const std::string bit = first_bit(address_, at);
        const std::string shift = bit == "0" ? "" : " << " + bit;
        const std::string ones = bytes == 1 ? "0xffu" : "0xffffu";
        mask_ += (mask_.empty() ? "" : " | ") + ones + shift;
        bits_ += (bits_.empty() ? "(" : " | (") + value + " & " + ones + ')' + shift;
        bytes_ += bytes;
    }

    // Another invocation may be writing the rest of the word, so a part of one is changed by atomics.
    void flush() {
        if (bytes_ == 4) {
            lines_.push_back(word_ + " = " + bits_ + ';');
        } else if (bytes_ > 0) {
            lines_.push_back("atomicAnd(" + word_ + ", ~(" + mask_ + "));");
            lines_.push_back("atomicOr(" + word_ + ", " + bits_ + ");");
        }
        mask_.clear();
        bits_.clear();
        bytes_ = 0;
    }

    const WordAddress& address_;
    std::vector<std::string> lines_;
    std::string word_, mask_, bits_;
    std::size_t bytes_ = 0;
};

// A parameter must not hide the array.
std::string unlike(std::string_view array, const std::string& name) { return array == name ? name + '_' : name; }

std::string checked_structs(const TypeInfo& type, std::string_view name) {
    require_identifier(name, "a function");
    if (type.size % 4 != 0)
        detail::fail(Errc::layout_mismatch, type.name, " takes ", type.size,
                     " bytes, but GLSL reads buffers in words; pad it to a multiple of 4");
    return traced_structs(type);
}

} // namespace

std::string WordAddress::index(std::size_t at) const {
    if (bytes.empty()) return sum_of(word, std::to_string((offset + at) / 4));
    return sum_of(word, "((" + sum_of(bytes, std::to_string(offset + at)) + ") >> 2)");
}

std::string from_word(Scalar scalar, const std::string& word) {
    return scalar == Scalar::float32 ? "uintBitsToFloat(" + word + ')'
           : scalar == Scalar::int32 ? "int(" + word + ')'
                                     : word;
}

std::string to_word(Scalar scalar, const std::string& value) {
    return scalar == Scalar::uint32 ? value : (scalar == Scalar::float32 ? "floatBitsToUint(" : "uint(") + value + ')';
}

std::string load_words(const TypeInfo& type, const WordAddress& address) { return load_at(type, address, 0); }

std::vector<std::string> store_words(const TypeInfo& type, const WordAddress& address, const std::string& value) {
    WordStore store(address);
    store.add(type, 0, value);
    return store.finish();
}

std::string loader_text(const TypeInfo& type, std::string_view name, std::string_view array,
                        std::string_view index_type) {
    const WordAddress address{std::string(array), unlike(array, "word")};
    std::string text = type_text(type) + ' ' + std::string(name) + '(' + std::string(index_type) + ' ' + address.word +
                       ") {\n    return ";
    if (type.has_shape()) return text + load_words(type, address) + ";\n}\n";
    text += type_text(type) + '(';
    for_each_part(type, [&](const TypeInfo& inner, std::size_t offset) {
        text += (text.back() == '(' ? "\n        " : ",\n        ") + load_at(inner, address, offset);
    });
    return text + ");\n}\n";
}

std::string storer_text(const TypeInfo& type, std::string_view name, std::string_view array,
                        std::string_view index_type) {
    const WordAddress address{std::string(array), unlike(array, "word")};
    const std::string value = unlike(array, "value");
    std::string text = "void " + std::string(name) + '(' + std::string(index_type) + ' ' + address.word + ", " +
                       declaration_text(type, value) + ") {\n";
    for (const std::string& line : store_words(type, address, value)) text += "    " + line + '\n';
    return text + "}\n";
}

} // namespace glisk::tracer

namespace glisk {

std::string word_loader(const TypeInfo& type, std::string_view name, std::string_view words) {
    const std::string structs = tracer::checked_structs(type, name);
    return structs + tracer::loader_text(type, name, words, "uint");
}

std::string word_storer(const TypeInfo& type, std::string_view name, std::string_view words) {
    const std::string structs = tracer::checked_structs(type, name);
    return structs + tracer::storer_text(type, name, words, "uint");
}

} // namespace glisk
