// The checker, for judges that follow testlib:
//     checker [--testset NAME] [--group NAME] INPUT OUTPUT ANSWER [REPORT [-appes]]
// It exits with 0 for a pass, 1 for a wrong answer, 2 if there is no output file, 7 for partial
// points, and 3 if the jury's files are at fault.
#include <cstdlib>

#include "compare.h"

struct Outcome {
    int exit_code;
    std::string prefix;      // On standard error.
    std::string attributes;  // In XML.
    std::string message;
};

static Outcome failure(const std::string& message) {
    return {JURY_FAULT, "FAIL", "outcome = \"fail\"", message};
}

static Outcome partial(const Judgement& judgement) {
    const std::string points = readable(judgement.points());
    // DMOJ reads this line.
    const std::string share = "partial " + std::to_string(judgement.correct) + "/" + std::to_string(judgement.total);
    const std::string attributes = "outcome = \"points\" points = \"" + points + "\"";
    return {7, "points", attributes, points + " " + judgement.message() + "\n" + share};
}

static Outcome judge(const std::string& input_path, const std::string& output_path, const std::string& answer_path) {
    const Key key = read_jury_files(input_path, answer_path);
    std::ifstream output(output_path, std::ios::binary);
    if (!output) return {2, "wrong output format", "outcome = \"presentation-error\"", "there is no output file"};
    const Judgement judgement = compare(key, output);
    if (!judgement.passes()) return {1, "wrong answer", "outcome = \"wrong-answer\"", judgement.message()};
    if (judgement.share() < 1) return partial(judgement);
    return {0, "ok", "outcome = \"accepted\"", judgement.message()};
}

static std::string as_xml(const Outcome& outcome) {
    std::string xml = "<?xml version=\"1.0\" encoding=\"UTF-8\"?><result " + outcome.attributes + ">";
    for (const char c : outcome.message) {
        if (c == '&' || c == '<' || c == '>' || c == '\n') {
            xml += "&#" + std::to_string(c) + ";";
        } else {
            xml += c >= ' ' && c <= '~' ? c : '.';
        }
    }
    return xml + "</result>";
}

// The arguments, less the two options that change nothing here.
static std::vector<std::string> operands(int count, char** arguments) {
    std::vector<std::string> words;
    for (int at = 1; at < count; at++) {
        const std::string word = arguments[at];
        if (word == "--testset" || word == "--group") {
            at++;
        } else {
            words.push_back(word);
        }
    }
    return words;
}

int main(int count, char** arguments) {
    // Hydro would misread the points. It takes a silent failure for an error of the checker.
    if (POINTS > 0 && std::getenv("HYDRO_TESTCASE")) {
        std::cout << "on Hydro, use hydro/checker.cc\n";
        return JURY_FAULT;
    }
    const std::vector<std::string> words = operands(count, arguments);
    const bool is_xml = words.size() == 5 && (words[4] == "-appes" || words[4] == "-APPES");
    const bool has_report = words.size() == 4 || is_xml;
    if (words.size() != 3 && !has_report) {
        std::cerr << "FAIL expected INPUT OUTPUT ANSWER [REPORT [-appes]]\n";
        return JURY_FAULT;
    }

    Outcome outcome;
    try {
        outcome = judge(words[0], words[1], words[2]);
    } catch (const std::exception& fault) {
        outcome = failure(fault.what());
    }
    if (has_report) {
        std::ofstream report(words[3]);
        report << (is_xml ? as_xml(outcome) : outcome.message) << std::endl;
        if (!report) outcome = failure("cannot write " + words[3]);
    }
    std::cerr << outcome.prefix << ' ' << outcome.message << '\n';
    return outcome.exit_code;
}
