// The checker for HUSTOJ: spj INPUT ANSWER OUTPUT, or upj INPUT ANSWER OUTPUT
// HUSTOJ reads the exit code by the program's name. From `spj`, 0 is a pass, 1 a wrong answer and 3
// an error. From `upj`, it is the score as a percentage. Contestants may see standard error.
#include "compare.h"

int main(int count, char** arguments) {
    const std::string path = arguments[0];
    const bool is_upj = path.substr(path.rfind('/') + 1) == "upj";
    try {
        if (count < 4) throw std::runtime_error("expected INPUT ANSWER OUTPUT");
        const Judgement judgement = judge_files(arguments[1], arguments[2], arguments[3]);
        std::cerr << judgement.summary() << '\n';
        // The margin keeps 0.29 from being rounded down to 28.
        if (is_upj) return static_cast<int>(judgement.share() * 100 + 1e-9);
        return judgement.reaches_mark() ? 0 : 1;
    } catch (const std::exception& fault) {
        // The cause may quote the answer.
        std::cout << fault.what() << '\n';
        std::cerr << "jury fault: the test's files are wrong\n";
        return is_upj ? 0 : JURY_FAULT;
    }
}
