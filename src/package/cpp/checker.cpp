// The checker, for judges that follow testlib:
//     checker [--testset NAME] [--group NAME] INPUT OUTPUT ANSWER [REPORT [-appes]]
// It exits with 0 for a pass, 1 for a wrong answer, 2 if there is no output file, 7 for partial
// points, and 3 if the jury's files are at fault.
#include <cstdlib>

#include "compare.h"

struct Outcome {
    int code;
    std::string prefix, attributes, message;
};

static Outcome judge(const std::vector<std::string>& files) {
    const Key key = read_jury_files(files[0], files[2]);
    std::ifstream output(files[1], std::ios::binary);
    if (!output) return {2, "wrong output format", "outcome = \"presentation-error\"", "there is no output file"};
    const Judgement judgement = compare(key, output);
    const std::string message = judgement.message();
    if (!judgement.passes()) return {1, "wrong answer", "outcome = \"wrong-answer\"", message};
    if (POINTS <= 0 || judgement.score >= 1) return {0, "ok", "outcome = \"accepted\"", message};
    const std::string points = std::to_string(judgement.score * POINTS);
    // DMOJ reads the second line.
    const std::string share = std::to_string(judgement.correct) + "/" + std::to_string(judgement.total);
    return {7, "points", "outcome = \"points\" points = \"" + points + "\"", points + " " + message + "\npartial " + share};
}

static std::string as_xml(const Outcome& outcome) {
    std::string xml = "<?xml version=\"1.0\" encoding=\"UTF-8\"?><result " + outcome.attributes + ">";
    for (const char c : outcome.message) {
        if (c == '&' || c == '<' || c == '>' || c == '\n') xml += "&#" + std::to_string(c) + ";";
        else xml += c >= ' ' && c <= '~' ? c : '.';
    }
    return xml + "</result>";
}

int main(int count, char** arguments) {
    // Hydro would misread the points. It takes a silent failure for an error of the checker.
    if (POINTS > 0 && std::getenv("HYDRO_TESTCASE")) {
        std::cout << "on Hydro, use hydro/checker.cc\n";
        return 3;
    }
    std::vector<std::string> files;
    for (int at = 1; at < count; at++) {
        const std::string word = arguments[at];
        if (word == "--testset" || word == "--group") at++;
        else files.push_back(word);
    }
    const bool is_xml = files.size() == 5 && (files[4] == "-appes" || files[4] == "-APPES");
    if (files.size() != 3 && files.size() != 4 && !is_xml) {
        std::cerr << "FAIL expected INPUT OUTPUT ANSWER [REPORT [-appes]]\n";
        return 3;
    }
    Outcome outcome;
    try {
        outcome = judge(files);
    } catch (const std::exception& fault) {
        outcome = {3, "FAIL", "outcome = \"fail\"", fault.what()};
    }
    if (files.size() > 3 && !(std::ofstream(files[3]) << (is_xml ? as_xml(outcome) : outcome.message) << std::endl)) {
        outcome = {3, "FAIL", "", "cannot write " + files[3]};
    }
    std::cerr << outcome.prefix << ' ' << outcome.message << '\n';
    return outcome.code;
}
