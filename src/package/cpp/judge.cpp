// The output validator: judge INPUT ANSWER FEEDBACK_DIR [ARGUMENTS] < OUTPUT
// It exits with 42 for a pass, 43 for a wrong answer, and 3 if the jury's files are at fault.
#include "compare.h"

static void write(const std::string& path, const std::string& line) {
    if (!(std::ofstream(path) << line << std::endl)) throw std::runtime_error("cannot write " + path);
}

int main(int count, char** arguments) {
    std::ios::sync_with_stdio(false);
    if (count < 4) {
        std::cerr << "expected INPUT ANSWER FEEDBACK_DIR\n";
        return 3;
    }
    // The message quotes the answer, so it is for the judges alone.
    const std::string feedback = arguments[3], message = feedback + "/judgemessage.txt";
    try {
        const Judgement judgement = compare(read_jury_files(arguments[1], arguments[2]), std::cin);
        write(message, judgement.message());
        const auto has_flag = [&](const std::string& flag) {
            return std::count(arguments + 4, arguments + count, flag) > 0;
        };
        // A judge that passes none of the package's flags reads no score, and takes 42 for solved.
        const bool is_scored = POINTS > 0 && has_flag("scored");
        if (!(is_scored ? judgement.passes() : judgement.reaches_mark())) return 43;
        // A score with a rejection, or for a test that has no points, is a judge error.
        if (is_scored && !has_flag("no_points")) {
            std::ostringstream score;
            score.precision(17);
            score << judgement.score * POINTS;
            write(feedback + "/score.txt", score.str());
        }
        return 42;
    } catch (const std::exception& fault) {
        std::cerr << fault.what() << '\n';
        std::ofstream(message.c_str()) << fault.what() << '\n';
        return 3;
    }
}
