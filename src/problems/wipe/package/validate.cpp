// The input validator: validate < INPUT
#include "input.h"

static void validate(Input& input) {
    const char* const allowed = "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ *";
    std::size_t words = 0;
    for (int left = input.integer(input.next(), 1, MAX_PARAGRAPHS, "the number of paragraphs"); left > 0; left--) {
        std::size_t height = 0;
        for (std::string line; (line = input.next()) != "#";) {
            input.require(line.find_first_not_of(allowed) == std::string::npos,
                          "a paragraph holds only letters, blanks and asterisks");
            input.require(line.size() <= MAX_WIDTH, "the line is too long");
            input.require(++height <= MAX_HEIGHT, "the paragraph has too many lines");
            for (std::size_t at = 0; at < line.size(); at++) words += line[at] >= 'A' && (at == 0 || line[at - 1] < 'A');
            input.require(words <= MAX_WORDS, "the input has too many words");
        }
    }
    input.require(input.bytes <= MAX_BYTES && input.number <= MAX_LINES, "the input has too many bytes or lines");
}
