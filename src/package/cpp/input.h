#include <cstddef>
#include <cstdlib>
#include <iostream>
#include <string>

#include "bounds.h"
#include "contract.h"

// Standard input as lines that end with LF.
class Input {
public:
    std::string next() {
        std::string line;
        number++;
        std::getline(std::cin, line);
        const bool has_line_end = !std::cin.eof();
        require(!std::cin.fail(), "the input ends too soon");
        require(has_line_end || !NEEDS_FINAL_NEWLINE, "the last line has no end");
        require(line.find('\r') == std::string::npos, "lines must end with LF alone");
        require(number > 1 || line.compare(0, 3, "\xEF\xBB\xBF") != 0, "the text starts with a byte order mark");
        bytes += line.size() + (has_line_end ? 1 : 0);
        return line;
    }

    void finish() {
        number++;
        require(std::cin.peek() == std::istream::traits_type::eof(), "the input should have ended");
    }

    // Digits with no leading zero, within the bounds.
    int integer(const std::string& digits, int least, int most, const std::string& name) const {
        const bool is_short_number = digits.size() < 9 && digits.find_first_not_of("0123456789") == std::string::npos;
        const int value = is_short_number ? std::atoi(digits.c_str()) : -1;
        const std::string rule = name + " must be from " + std::to_string(least) + " to " + std::to_string(most);
        require(least <= value && value <= most && std::to_string(value) == digits, rule.c_str());
        return value;
    }

    // Ends the program if a rule is broken, and names the line last read.
    void require(bool holds, const char* fault) const {
        if (holds) return;
        std::cerr << "line " << number << ": " << fault << '\n';
        std::exit(INVALID);
    }

    // The lines and the bytes that have been read.
    std::size_t number = 0;
    std::size_t bytes = 0;
};

static void validate(Input& input);

// Judges pass arguments of their own, and none of them changes the rules.
int main() {
    std::ios::sync_with_stdio(false);
    Input input;
    validate(input);
    input.finish();
    return VALID;
}
