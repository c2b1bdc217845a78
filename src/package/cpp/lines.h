#include <cctype>
#include <cstddef>
#include <istream>
#include <string>

struct Line {
    std::size_t number;
    bool exists;  // False past the end.
    std::string text;
    // If `text` is cut short, the index of the first visible byte after it. Otherwise 0.
    std::size_t resumes_at;
};

// A file as lines, in bounded memory whatever its size. A UTF-8 byte order mark, trailing
// whitespace and blank lines at the end are dropped.
class Lines {
public:
    // A line is cut after `most` bytes, by when it is wrong for certain.
    Lines(std::istream& source, std::size_t most) : bytes(*source.rdbuf()), longest(most) {}

    Line next() {
        const Line& filled = peek_filled();
        given++;
        const bool is_blank = filled.number != given;
        return {given, filled.exists, is_blank ? "" : filled.text, is_blank ? 0 : filled.resumes_at};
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
        ahead.number++;
        ahead.exists = bytes.sgetc() != end;

        ahead.resumes_at = 0;
        bool has_cr = false;
        bool has_text_after_cr = false;
        std::size_t length = 0;
        for (int byte = bytes.sbumpc(); byte != end && byte != '\n'; byte = bytes.sbumpc()) {
            const bool is_visible = !std::isspace(byte);
            if (text.size() < longest) {
                text += static_cast<char>(byte);
            } else if (is_visible && ahead.resumes_at == 0) {
                ahead.resumes_at = length;
            }
            length++;
            if (has_cr && is_visible) has_text_after_cr = true;
            if (byte == '\r') has_cr = true;
        }

        if (starts_as_utf16(text)) note_fault("; the output looks like UTF-16, not UTF-8");
        if (has_text_after_cr) note_fault("; a line ends with CR alone, and line ends must be LF or CR LF");
        if (ahead.number == 1 && text.compare(0, 3, "\xEF\xBB\xBF") == 0) {
            text.erase(0, 3);
            if (ahead.resumes_at > 0) ahead.resumes_at -= 3;
        }
        if (ahead.resumes_at == 0) text.erase(text.find_last_not_of(" \t\v\f\r") + 1);
    }

    void note_fault(const char* fault) {
        if (encoding_fault.empty()) encoding_fault = fault;
    }

    // With a byte order mark, or with the zero byte that goes with an ASCII character.
    static bool starts_as_utf16(const std::string& line) {
        const std::string start = line.substr(0, 2);
        return start == "\xFF\xFE" || start == "\xFE\xFF" || start.find('\0') != std::string::npos;
    }

    std::streambuf& bytes;
    std::size_t longest;
    std::size_t given = 0;  // How many lines `next` has given.
    Line ahead{0, true, "", 0};
};
