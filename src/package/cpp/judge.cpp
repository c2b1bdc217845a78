// The output validator: judge INPUT ANSWER FEEDBACK_DIR [ARGUMENTS] < OUTPUT
// It exits with 42 for a pass, 43 for a wrong answer, and 3 if the jury's files are at fault.
#include <set>

#include "compare.h"

const int ACCEPTED = 42;
const int WRONG_ANSWER = 43;

static void write(const std::string& path, const std::string& line) {
    std::ofstream file(path);
    file << line << std::endl;
    if (!file) throw std::runtime_error("cannot write " + path);
}

int main(int count, char** arguments) {
    std::ios::sync_with_stdio(false);
    if (count < 4) {
        std::cerr << "expected INPUT ANSWER FEEDBACK_DIR\n";
        return JURY_FAULT;
    }
    const std::string feedback = arguments[3];
    const std::set<std::string> flags(arguments + 4, arguments + count);
    // The message quotes the answer, so it is for the judges alone.
    const std::string message_path = feedback + "/judgemessage.txt";
    try {
        const Judgement judgement = compare(read_jury_files(arguments[1], arguments[2]), std::cin);
        write(message_path, judgement.message());
        // A judge that passes none of the package's flags reads no score, and takes 42 for solved.
        const bool is_scored = POINTS > 0 && flags.count("scored") > 0;
        const bool is_accepted = is_scored ? judgement.passes() : judgement.reaches_mark();
        // A score with a rejection, or for a test that has no points, is a judge error.
        if (is_accepted && is_scored && flags.count("no_points") == 0) {
            write(feedback + "/score.txt", readable(judgement.points()));
        }
        return is_accepted ? ACCEPTED : WRONG_ANSWER;
    } catch (const std::exception& fault) {
        std::cerr << fault.what() << '\n';
        std::ofstream(message_path.c_str()) << fault.what() << '\n';
        return JURY_FAULT;
    }
}
