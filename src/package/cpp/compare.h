#include <algorithm>
#include <cctype>
#include <cstddef>
#include <fstream>
#include <iostream>
#include <sstream>
#include <stdexcept>
#include <string>
#include <vector>

#include "scoring.h"

struct Line {
    std::size_t number;
    bool exists;  // False past the end.
    std::string text;
};

// With a byte order mark, or with the zero byte that goes with an ASCII character.
static bool starts_as_utf16(const std::string& line) {
    const std::string start = line.substr(0, 2);
    return start == "\xFF\xFE" || start == "\xFE\xFF" || start.find('\0') != std::string::npos;
}

// A file as lines, in bounded memory whatever its size. A UTF-8 byte order mark, trailing
// whitespace and blank lines at the end are dropped.
class Lines {
public:
    // A line is cut after `most` bytes, by when it is wrong for certain.
    Lines(std::istream& source, std::size_t most) : bytes(*source.rdbuf()), longest(most) {}

    Line next() {
        const Line& filled = peek_filled();
        given++;
        return {given, filled.exists, filled.number == given ? filled.text : ""};
    }

    // The next line that is not blank. Blank lines before it are real.
    const Line& peek_filled() {
        while (ahead.exists && (ahead.number <= given || ahead.text.empty())) read();
        return ahead;
    }

    // What shows, in the lines read so far, that even a right answer would be wrong as it was saved.
    std::string encoding_fault;

private:
    void read() {
        const int end = std::streambuf::traits_type::eof();
        std::string& text = ahead.text;
        text.clear();
        ahead.exists = bytes.sgetc() != end;
        bool is_cut = false, has_cr = false, is_after_cr = false;
        for (int byte; (byte = bytes.sbumpc()) != end && byte != '\n';) {
            if (text.size() < longest) text += static_cast<char>(byte);
            else is_cut = is_cut || !std::isspace(byte);
            is_after_cr = is_after_cr || (has_cr && !std::isspace(byte));
            has_cr = has_cr || byte == '\r';
        }
        if (encoding_fault.empty()) {
            if (starts_as_utf16(text)) encoding_fault = "; the output looks like UTF-16, not UTF-8";
            else if (is_after_cr) encoding_fault = "; a line ends with CR alone, and line ends must be LF or CR LF";
        }
        if (++ahead.number == 1 && text.compare(0, 3, "\xEF\xBB\xBF") == 0) text.erase(0, 3);
        if (!is_cut) text.erase(text.find_last_not_of(" \t\v\f\r") + 1);
    }

    std::streambuf& bytes;
    std::size_t longest, given = 0;
    Line ahead{0, true, ""};
};

// The lines of the output that earns the full score.
using Key = std::vector<std::string>;

static Key read_key(std::istream& source) {
    Key key;
    for (Lines lines(source, std::string::npos); lines.peek_filled().exists;) key.push_back(lines.next().text);
    return key;
}

const std::size_t LONGEST_QUOTE = 200;

// The part of a line around `at`, in printable ASCII.
static std::string quote(const Line& line, std::size_t at) {
    if (!line.exists) return "the end of the output";
    const std::size_t from = at < LONGEST_QUOTE ? 0 : at - LONGEST_QUOTE / 2;
    const char* const hex = "0123456789abcdef";
    std::string quoted = from > 0 ? "\"..." : "\"";
    for (const unsigned char byte : line.text.substr(from, LONGEST_QUOTE)) {
        if (byte >= ' ' && byte <= '~' && byte != '"' && byte != '\\') quoted += static_cast<char>(byte);
        else quoted += {'\\', 'x', hex[byte / 16], hex[byte % 16]};
    }
    return quoted + (line.text.size() > from + LONGEST_QUOTE ? "...\"" : "\"");
}

struct Judgement {
    std::size_t correct = 0, total = 0;  // Of the cases, or of the lines if BY_LINE.
    double score = 0;
    bool has_surplus = false;
    std::string first_difference, encoding_fault;

    // Whether the lines agree. The first two that do not are kept.
    bool check(const Line& expected, const Line& found) {
        const std::string &want = expected.text, &have = found.text;
        const auto fold = [](unsigned char byte) { return BY_LINE ? std::tolower(byte) : byte; };
        std::size_t at = 0;
        while (at < want.size() && at < have.size() && fold(want[at]) == fold(have[at])) at++;
        if (expected.exists && found.exists && at == want.size() && at == have.size()) return true;
        if (first_difference.empty()) {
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
    double share() const { return !passes() ? 0 : POINTS > 0 ? score : 1; }

    // For a contestant. It gives none of the answer away.
    std::string summary() const { return count() + (has_surplus ? "; surplus output scores 0" : "") + encoding_fault; }

    // For the jury.
    std::string message() const { return summary().insert(count().size(), first_difference); }

    std::string count() const { return std::to_string(correct) + " of " + std::to_string(total) + " right"; }
};

// Nothing in `output` can make this fail.
static Judgement compare(const Key& key, std::istream& output) {
    const auto ends_case = [](const std::string& line) { return !*TERMINATOR || line == TERMINATOR; };
    const Line nothing{0, false, ""};
    std::size_t longest = 0;
    for (const std::string& line : key) longest = std::max(longest, line.size());
    Lines lines(output, longest + 4 * LONGEST_QUOTE);
    Judgement judgement;
    for (auto next = key.begin(); next != key.end();) {
        const auto last = std::find_if(next, key.end() - 1, ends_case);
        judgement.total++;
        // Read to the end of the contestant's case, so that one lost line spoils one case alone.
        bool is_right = true;
        Line found;
        do {
            found = lines.next();
            is_right &= judgement.check(next <= last ? Line{0, true, *next++} : nothing, found);
        } while (found.exists && !ends_case(found.text));
        judgement.correct += is_right;
        next = last + 1;
    }
    if (lines.peek_filled().exists) {
        judgement.check(nothing, lines.peek_filled());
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
    std::ifstream input(input_path, std::ios::binary), answer(answer_path, std::ios::binary);
    if (!input || !answer) throw std::runtime_error("cannot read " + (input ? answer_path : input_path));
    return answer_key(input, answer);
}

// An output file that is missing counts as empty.
inline Judgement judge_files(const std::string& input, const std::string& answer, const std::string& output) {
    const Key key = read_jury_files(input, answer);
    std::ifstream printed(output, std::ios::binary);
    return compare(key, printed);
}
