// The input validator: validate < INPUT
#include <cctype>

#include "input.h"

const char* const ALLOWED = "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ *";

static std::size_t count_words(const std::string& line) {
    std::size_t words = 0;
    bool follows_letter = false;
    for (const unsigned char character : line) {
        const bool is_letter = std::isalpha(character) != 0;
        if (is_letter && !follows_letter) words++;
        follows_letter = is_letter;
    }
    return words;
}

static void validate(Input& input) {
    const int paragraphs = input.integer(input.next(), 1, MAX_PARAGRAPHS, "the number of paragraphs");
    std::size_t words = 0;
    for (int paragraph = 0; paragraph < paragraphs; paragraph++) {
        std::size_t height = 0;
        for (std::string line = input.next(); line != "#"; line = input.next()) {
            height++;
            words += count_words(line);
            input.require(line.find_first_not_of(ALLOWED) == std::string::npos,
                          "a paragraph holds only letters, blanks and asterisks");
            input.require(line.size() <= MAX_WIDTH, "the line is too long");
            input.require(height <= MAX_HEIGHT, "the paragraph has too many lines");
            input.require(words <= MAX_WORDS, "the input has too many words");
        }
    }
    input.require(input.bytes <= MAX_BYTES && input.number <= MAX_LINES, "the input has too many bytes or lines");
}
