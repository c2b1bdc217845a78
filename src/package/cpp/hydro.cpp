// The checker for Hydro, with `checker_type: testlib`: checker INPUT OUTPUT ANSWER
// Hydro reads the verdict from standard error, and may show that to the contestant.
#include "compare.h"

// Hydro rounds a test's 100 points down, and in floating point 0.29 times 100 is just under 29.
static std::string share_for_hydro(const Judgement& judgement) {
    const std::size_t due = 100 * judgement.correct / judgement.total;
    const std::size_t given = static_cast<std::size_t>(100 * judgement.share());
    return readable(given < due ? judgement.share() + 0.0001 : judgement.share());
}

int main(int count, char** arguments) {
    try {
        if (count < 4) throw std::runtime_error("expected INPUT OUTPUT ANSWER");
        const Judgement judgement = judge_files(arguments[1], arguments[3], arguments[2]);
        if (!judgement.passes()) {
            std::cerr << "wrong answer " << judgement.summary() << '\n';
            return 1;
        }
        if (judgement.share() < 1) {
            std::cerr << "points " << share_for_hydro(judgement) << ' ' << judgement.summary() << '\n';
            return 7;
        }
        std::cerr << "ok " << judgement.summary() << '\n';
        return 0;
    } catch (const std::exception& fault) {
        // With anything on standard error, Hydro would blame the contestant.
        std::cout << fault.what() << '\n';
        return JURY_FAULT;
    }
}
