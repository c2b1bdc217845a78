// An honest baseline: it knows the training text and nothing else. A judge runs one source file,
// with no other file beside it, so what it has learned is written into it.
//
// For a word with blanks it takes the commonest word that fits. If none does, it spells one.
#include <cctype>
#include <cstdint>
#include <iostream>
#include <iterator>
#include <map>
#include <sstream>
#include <string>
#include <vector>

extern const char* const WORDS;

class Guesser {
public:
    Guesser() {
        std::istringstream list(WORDS);
        for (std::string word; list >> word;) {
            words.push_back(word);
            const std::string padded = "^^" + word + "$$";
            for (std::size_t at = 0; at + 3 <= padded.size(); at++) triples[padded.substr(at, 3)]++;
        }
    }

    std::string guess(const std::string& word) {
        for (const std::string& known : words) {
            if (known.size() != word.size()) continue;
            std::size_t at = 0;
            while (at < word.size() && (word[at] == '#' || word[at] == known[at])) at++;
            if (at == word.size()) return known;
        }
        return spell(word);
    }

private:
    // From left to right, each blank gets the letter that makes the commonest triples around it.
    std::string spell(const std::string& word) {
        std::string padded = "^^" + word + "$$";
        for (std::size_t at = padded.find('#'); at != std::string::npos; at = padded.find('#')) {
            std::uint64_t most = 0;
            char best = 'a';
            for (char letter = 'a'; letter <= 'z'; letter++) {
                padded[at] = letter;
                std::uint64_t likelihood = 1;
                for (std::size_t from = at - 2; from <= at; from++) likelihood *= triples[padded.substr(from, 3)] + 1;
                if (likelihood <= most) continue;
                most = likelihood;
                best = letter;
            }
            padded[at] = best;
        }
        return padded.substr(2, word.size());
    }

    std::vector<std::string> words;
    std::map<std::string, std::uint64_t> triples;
};

int main() {
    std::string text(std::istreambuf_iterator<char>(std::cin), {});
    for (char& c : text) {
        const unsigned char byte = c;
        c = byte == '#' || std::isalpha(byte) ? static_cast<char>(std::tolower(byte)) : ' ';
    }
    Guesser guesser;
    std::istringstream words(text);
    for (std::string word; words >> word;) {
        if (word.find('#') == std::string::npos) continue;
        const std::string guess = guesser.guess(word);
        for (std::size_t at = 0; at < word.size(); at++) {
            if (word[at] == '#') std::cout << guess[at] << '\n';
        }
    }
}

// The training text's words in lower case, commonest first: as many as a judge lets a source hold.
const char* const WORDS = R"(
WORDS_OF_THE_TRAINING_TEXT
)";
