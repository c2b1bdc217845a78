#include <algorithm>
#include <cmath>
#include <fstream>
#include <iostream>
#include <sstream>
#include <stdexcept>
#include <vector>

#include "lines.h"
#include "scoring.h"

// The lines of the output that earns the full score.
using Key = std::vector<std::string>;

const std::size_t LONGEST_QUOTE = 200;
// The exit code for a fault of the jury's files.
const int JURY_FAULT = 3;

static Key read_key(std::istream& source) {
    Key key;
    Lines lines(source, std::string::npos);
    while (lines.peek_filled().exists) key.push_back(lines.next().text);
    return key;
}

// The part of a line around `at`, in printable ASCII.
static std::string quote(const Line& line, std::size_t at) {
    if (!line.exists) return "the end of the output";
    const char* const hex = "0123456789abcdef";
    at = std::min(at, line.text.size());
    const std::size_t from = at < LONGEST_QUOTE ? 0 : at - LONGEST_QUOTE / 2;
    std::string quoted = from > 0 ? "\"..." : "\"";
    for (const unsigned char byte : line.text.substr(from, LONGEST_QUOTE)) {
        if (byte >= ' ' && byte <= '~' && byte != '"' && byte != '\\') {
            quoted += static_cast<char>(byte);
        } else {
            quoted += {'\\', 'x', hex[byte / 16], hex[byte % 16]};
        }
    }
    return quoted + (line.text.size() > from + LONGEST_QUOTE ? "...\"" : "\"");
}

// As a person would write it: 29 for 28.999999999999996, and 0.5 for 0.500000.
inline std::string readable(double number) {
    std::ostringstream stream;
    stream.precision(10);
    stream << std::fixed << number;
    std::string text = stream.str();
    text.erase(text.find_last_not_of('0') + 1);
    if (text.back() == '.') text.pop_back();
    return text;
}

static bool is_same(unsigned char expected, unsigned char found) {
    return BY_LINE ? std::tolower(expected) == std::tolower(found) : expected == found;
}

static std::size_t skip_whitespace(const Line& line, std::size_t from) {
    const std::size_t visible = line.text.find_first_not_of(" \t\v\f\r", from);
    return visible != std::string::npos ? visible : std::max(from, line.resumes_at);
}

struct Judgement {
    // Of the cases, or of the lines if BY_LINE.
    std::size_t correct = 0;
    std::size_t total = 0;
    double score = 0;
    bool has_surplus = false;
    std::string first_difference;
    std::string encoding_fault;

    // Whether the lines agree. The first two that do not are kept.
    bool check(const Line& expected, const Line& found) {
        const std::size_t shorter = std::min(expected.text.size(), found.text.size());
        std::size_t at = 0;
        while (at < shorter && is_same(expected.text[at], found.text[at])) at++;
        const bool is_whole = at == expected.text.size() && at == found.text.size();
        if (expected.exists && found.exists && is_whole) return true;
        if (first_difference.empty()) {
            // A line that has ended could go on with whitespace, so the other's whitespace there is no difference.
            if (at == shorter) at = skip_whitespace(expected.text.size() > shorter ? expected : found, at);
            first_difference = "; case " + std::to_string(BY_LINE ? 1 : total) + ", line " +
                               std::to_string(found.number) + ", column " + std::to_string(at + 1) +
                               ": expected " + quote(expected, at) + ", found " + quote(found, at);
        }
        return false;
    }

    // The margin keeps 9 of 10 from missing 0.9 where the division has extra precision.
    bool reaches_mark() const { return score > 0 && score + 1e-12 >= PASS_AT; }

    // For a judge that takes points, where the problem has them.
    bool passes() const { return POINTS > 0 ? score > 0 : reaches_mark(); }

    // What the test earns, from 0 to 1.
    double share() const {
        if (!passes()) return 0;
        return POINTS > 0 ? score : 1;
    }

    // POINTS is rounded down, so that the tests add up to at most 100. A share of it is rounded back.
    double points() const { return std::min(POINTS, std::round(score * POINTS * 1e8) / 1e8); }

    // For a contestant. It gives none of the answer away.
    std::string summary() const { return count() + remarks(); }

    // For the jury.
    std::string message() const { return count() + first_difference + remarks(); }

private:
    std::string count() const { return std::to_string(correct) + " of " + std::to_string(total) + " right"; }

    std::string remarks() const { return (has_surplus ? "; surplus output scores 0" : "") + encoding_fault; }
};

static bool ends_case(const std::string& line) {
    const bool each_line_is_a_case = TERMINATOR[0] == '\0';
    return each_line_is_a_case || line == TERMINATOR;
}

// Reads to the end of the contestant's own case, so that one lost line spoils one case alone.
static bool check_case(Key::const_iterator next, Key::const_iterator end, Lines& output, Judgement& judgement) {
    bool is_right = true;
    while (true) {
        Line expected{0, next != end, "", 0};
        if (expected.exists) {
            expected.text = *next;
            ++next;
        }
        const Line found = output.next();
        if (!judgement.check(expected, found)) is_right = false;
        if (!found.exists || ends_case(found.text)) return is_right;
    }
}

// Nothing in `output` can make this fail.
static Judgement compare(const Key& key, std::istream& output) {
    std::size_t longest = 0;
    for (const std::string& line : key) longest = std::max(longest, line.size());
    Lines lines(output, longest + 4 * LONGEST_QUOTE);

    Judgement judgement;
    auto start = key.begin();
    while (start != key.end()) {
        const auto end = std::find_if(start, key.end() - 1, ends_case) + 1;
        judgement.total++;
        if (check_case(start, end, lines, judgement)) judgement.correct++;
        start = end;
    }

    if (lines.peek_filled().exists) {
        judgement.check(Line{0, false, "", 0}, lines.peek_filled());
        judgement.has_surplus = true;
    } else if (judgement.correct == judgement.total) {
        judgement.score = 1;
    } else if (BY_LINE) {
        judgement.score = static_cast<double>(judgement.correct) / static_cast<double>(judgement.total);
    }
    if (judgement.score < 1) judgement.encoding_fault = lines.encoding_fault;
    return judgement;
}

#include "key.h"

// Throws if the jury's files are at fault.
static Key read_jury_files(const std::string& input_path, const std::string& answer_path) {
    std::ifstream input(input_path, std::ios::binary);
    if (!input) throw std::runtime_error("cannot read " + input_path);
    std::ifstream answer(answer_path, std::ios::binary);
    if (!answer) throw std::runtime_error("cannot read " + answer_path);
    return answer_key(input, answer);
}

// An output file that is missing counts as empty.
inline Judgement judge_files(const std::string& input, const std::string& answer, const std::string& output) {
    const Key key = read_jury_files(input, answer);
    std::ifstream printed(output, std::ios::binary);
    return compare(key, printed);
}
