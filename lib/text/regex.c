#include "text/regex.h"

#include <string.h>

#define PCRE2_CODE_UNIT_WIDTH 8
#include <pcre2.h>

#include "base/limits.h"

enum { MATCH_STEPS = 10000000, HEAP_KIB = 64 << 10, JIT_STACK_BYTES = 16 << 20 };

struct Regex {
    char *pattern, *replacement;
    uint32_t substitute_flags;
    pcre2_code *code;
    pcre2_match_data *match;
    pcre2_match_context *limits;
    pcre2_jit_stack *stack;
    Buffer result;
};

[[noreturn]] static void refuse(const char *what, const char *text, int code, Place place) {
    char reason[256];
    pcre2_get_error_message(code, (PCRE2_UCHAR *)reason, sizeof reason);
    if (!place.source)
        fail_usage("%s '%s': %s", what, text, reason);
    fail_at(place, "%s '%s': %s", what, text, reason);
}

static const char *substitute(Regex *regex, const char *text, uint32_t flags, Place place) {
    Buffer *out = &regex->result;
    flags |=
        regex->substitute_flags | PCRE2_SUBSTITUTE_OVERFLOW_LENGTH | PCRE2_SUBSTITUTE_UNSET_EMPTY;
    for (size_t needed = strlen(text) + 1;;) {
        out->text = reserve(out->text, &out->capacity, needed, 1);
        needed = out->capacity;
        int code = pcre2_substitute(regex->code, (PCRE2_SPTR)text, PCRE2_ZERO_TERMINATED, 0, flags,
                                    regex->match, regex->limits, (PCRE2_SPTR)regex->replacement,
                                    PCRE2_ZERO_TERMINATED, (PCRE2_UCHAR *)out->text, &needed);
        if (code >= 0)
            return out->text;
        if (code != PCRE2_ERROR_NOMEMORY || needed <= out->capacity)
            refuse("cannot replace the pattern", regex->pattern, code, place);
        if (needed > MAX_LINE_BYTES)
            fail_at(place, "replacing '%s' gives more than the limit of %d MiB", regex->pattern,
                    MAX_LINE_BYTES >> 20);
    }
}

static void compile(Regex *regex, unsigned flags, Place place) {
    uint32_t options =
        PCRE2_UTF | (flags & REGEX_ANY_CASE ? PCRE2_CASELESS : 0) |
        (flags & REGEX_LITERAL ? PCRE2_LITERAL : PCRE2_UCP | PCRE2_NEVER_BACKSLASH_C);
    Buffer source = {};
    buffer_format(&source, flags & REGEX_WHOLE_WORDS ? "(?<!\\w)(?:%s)(?!\\w)" : "%s",
                  regex->pattern);
    int code;
    size_t offset;
    regex->code =
        pcre2_compile((PCRE2_SPTR)source.text, source.length, options, &code, &offset, nullptr);
    buffer_free(&source);
    if (!regex->code)
        refuse("bad pattern", regex->pattern, code, place);
    pcre2_jit_compile(regex->code, PCRE2_JIT_COMPLETE); // PCRE2 interprets where it has no JIT
}

Regex *regex_new(const char *pattern, const char *replacement, unsigned flags, Place place) {
    Regex *regex = allocate(1, sizeof *regex);
    regex->pattern = copy_text(pattern);
    regex->replacement = copy_text(replacement ? replacement : "$0");
    regex->substitute_flags = flags & REGEX_LITERAL ? PCRE2_SUBSTITUTE_LITERAL : 0;
    compile(regex, flags, place);
    regex->match = pcre2_match_data_create_from_pattern(regex->code, nullptr);
    regex->limits = pcre2_match_context_create(nullptr);
    if (!regex->match || !regex->limits)
        fail("out of memory");
    regex->stack = pcre2_jit_stack_create(1 << 15, JIT_STACK_BYTES, nullptr);
    pcre2_jit_stack_assign(regex->limits, nullptr, regex->stack);
    pcre2_set_match_limit(regex->limits, MATCH_STEPS);
    pcre2_set_heap_limit(regex->limits, HEAP_KIB);
    return regex;
}

void regex_free(Regex *regex) {
    pcre2_code_free(regex->code);
    pcre2_match_data_free(regex->match);
    pcre2_match_context_free(regex->limits);
    pcre2_jit_stack_free(regex->stack);
    free(regex->pattern);
    free(regex->replacement);
    buffer_free(&regex->result);
    free(regex);
}

bool regex_find(Regex *regex, const char *text, size_t from, Span *match, Place place) {
    int code = pcre2_match(regex->code, (PCRE2_SPTR)text, PCRE2_ZERO_TERMINATED, from, 0,
                           regex->match, regex->limits);
    if (code == PCRE2_ERROR_NOMATCH)
        return false;
    if (code < 0)
        refuse("cannot match the pattern", regex->pattern, code, place);
    const size_t *offsets = pcre2_get_ovector_pointer(regex->match);
    *match = (Span){offsets[0], offsets[1]};
    return true;
}

const char *regex_expand(Regex *regex, const char *text, Place place) {
    return substitute(regex, text, PCRE2_SUBSTITUTE_MATCHED | PCRE2_SUBSTITUTE_REPLACEMENT_ONLY,
                      place);
}

const char *regex_replace_all(Regex *regex, const char *text, Place place) {
    return substitute(regex, text, PCRE2_SUBSTITUTE_GLOBAL, place);
}
