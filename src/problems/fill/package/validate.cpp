// The input validator: validate < INPUT
#include "input.h"

// Reads the UTF-8 character at `at` and moves past it. Gives -1 for bytes that are none.
static long decode(const std::string& text, std::size_t& at) {
    const unsigned char first = text[at];
    at++;
    if (first < 0x80) return first;
    if (first < 0xC0 || first >= 0xF8) return -1;
    int more = 1;  // How many bytes follow.
    if (first >= 0xE0) more = 2;
    if (first >= 0xF0) more = 3;
    long code = first & (0x3F >> more);
    for (int left = more; left > 0; left--) {
        if (at == text.size() || (text[at] & 0xC0) != 0x80) return -1;
        code = code << 6 | (text[at] & 0x3F);
        at++;
    }
    const long least[] = {0, 0x80, 0x800, 0x10000};
    const bool is_surrogate = code >= 0xD800 && code < 0xE000;
    return code < least[more] || code > 0x10FFFF || is_surrogate ? -1 : code;
}

// Unicode's White_Space.
static bool is_space(long code) {
    return (code >= '\t' && code <= '\r') || code == ' ' || code == 0x85 || code == 0xA0 || code == 0x1680 ||
           (code >= 0x2000 && code <= 0x200A) || code == 0x2028 || code == 0x2029 || code == 0x202F ||
           code == 0x205F || code == 0x3000;
}

static void validate(Input& input) {
    const std::string snippet = input.next();
    bool is_blank = true;
    std::size_t characters = 0;
    std::size_t at = 0;
    while (at < snippet.size()) {
        const long code = decode(snippet, at);
        characters++;
        input.require(code > 0, "a snippet is UTF-8 text, with no NUL");
        input.require(characters <= MAX_CHARACTERS, "the snippet has too many characters");
        is_blank = is_blank && is_space(code);
    }
    input.require(!is_blank, "the snippet is empty");
}
