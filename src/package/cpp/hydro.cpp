// The checker for Hydro, with `checker_type: testlib`: checker INPUT OUTPUT ANSWER
// Hydro reads the verdict from standard error, and may show that to the contestant.
#include "compare.h"

int main(int count, char** arguments) {
    try {
        if (count < 4) throw std::runtime_error("expected INPUT OUTPUT ANSWER");
        const Judgement judgement = judge_files(arguments[1], arguments[3], arguments[2]);
        const double share = judgement.share();
        // Hydro rounds the points down, and 0.29 times 100 is just under 29.
        const std::string partial = "points " + std::to_string(share + 1e-6);
        std::cerr << (share >= 1 ? "ok" : share > 0 ? partial : "wrong answer") << ' ' << judgement.summary() << '\n';
        return share >= 1 ? 0 : share > 0 ? 7 : 1;
    } catch (const std::exception& fault) {
        // With anything on standard error, Hydro would blame the contestant.
        std::cout << fault.what() << '\n';
        return 3;
    }
}
