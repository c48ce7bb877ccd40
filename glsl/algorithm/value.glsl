// TValue, the monoid that reductions and scans run on: an element, with a tag for two kinds of job.
//
//     EXTREMUM    the tag is the element's index
//     SEGMENTED   the tag counts the segments that have begun, and the element covers only the last of them
#pragma once

#include "operator.glsl"

#if defined(EXTREMUM) || defined(SEGMENTED)
#define TAGGED
struct TValue { TElement element; uint tag; };
#define VALUE_WORDS (ELEMENT_WORDS + 1)
#define MAKE_VALUE(element, tag) TValue(element, tag)
#else
struct TValue { TElement element; };
#define VALUE_WORDS ELEMENT_WORDS
#define MAKE_VALUE(element, tag) TValue(element)
#endif

#if defined(EXTREMUM)

const uint no_index = 0xffffffffu;
TValue identity() { return TValue(element_identity(), no_index); }

TValue lift(TItem item, uint index) {
#ifdef FLOATING
    if (isnan(item.term)) return identity();
#endif
    return TValue(item.term, index);
}

TValue combine(TValue a, TValue b) {
#ifdef MINIMUM
    bool is_better = is_less(b.element, a.element);
#else
    bool is_better = is_less(a.element, b.element);
#endif
    return is_better || (a.element == b.element && b.tag < a.tag) ? b : a;
}

void accumulate(inout TValue sum, inout TElement lost, TValue next) { sum = combine(sum, next); }

#elif defined(SEGMENTED)

TValue identity() { return TValue(element_identity(), 0u); }
TValue lift(TItem item, uint index) { return TValue(item.term, item.heads); }

TValue combine(TValue a, TValue b) {
    TElement joined = apply(a.element, b.element);
    return TValue(b.tag != 0u ? b.element : joined, a.tag + b.tag);
}

void accumulate(inout TValue sum, inout TElement lost, TValue next) {
    if (next.tag != 0u) sum.element = lost = element_identity();
    accumulate(sum.element, lost, next.element);
    sum.tag += next.tag;
}

#else

TValue identity() { return TValue(element_identity()); }

TValue lift(TItem item, uint index) {
#if defined(UNIQUE)
    return TValue(uint(index == 0u || item.value != item.previous));
#elif defined(SELECT)
    return TValue(uint(item.keep));
#else
    return TValue(item.term);
#endif
}

TValue combine(TValue a, TValue b) { return TValue(apply(a.element, b.element)); }
void accumulate(inout TValue sum, inout TElement lost, TValue next) { accumulate(sum.element, lost, next.element); }

#endif

// Values travel between invocations as words.
uint value_words[VALUE_WORDS];
#define EACH_WORD for (int word = 0; word < VALUE_WORDS; ++word)

void split_into_words(TValue value) {
    split_element(value.element);
    for (int word = 0; word < ELEMENT_WORDS; ++word) value_words[word] = element_words[word];
#ifdef TAGGED
    value_words[ELEMENT_WORDS] = value.tag;
#endif
}

TValue join_words() {
    for (int word = 0; word < ELEMENT_WORDS; ++word) element_words[word] = value_words[word];
    return MAKE_VALUE(join_element(), value_words[ELEMENT_WORDS]);
}
