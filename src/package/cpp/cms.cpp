// The checker for CMS: checker INPUT ANSWER OUTPUT
// It prints the score from 0 to 1, and on standard error a line for the contestant. It exits with 0
// unless the jury's files are at fault.
#include "compare.h"

int main(int count, char** arguments) {
    try {
        if (count < 4) throw std::runtime_error("expected INPUT ANSWER OUTPUT");
        const Judgement judgement = judge_files(arguments[1], arguments[2], arguments[3]);
        std::cout << readable(judgement.share()) << '\n';
        std::cerr << judgement.summary() << '\n';
        return 0;
    } catch (const std::exception& fault) {
        std::cerr << fault.what() << '\n';
        return JURY_FAULT;
    }
}
