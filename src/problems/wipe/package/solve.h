#include <cctype>
#include <istream>
#include <string>
#include <unordered_map>
#include <vector>

const int NONE = -1;

struct Occurrence {
    int row, start, end, word;
    int supports;  // The letters and asterisks under it.
    int earlier;   // The occurrence of the same word before this one, or NONE.
};

// Each occurrence counts what is under it, so a fall costs no more than its own letters.
class Wall {
public:
    explicit Wall(std::vector<std::string>& paragraph) : lines(paragraph), owners(paragraph.size()) {
        for (int row = 0; row < static_cast<int>(lines.size()); row++) find_words(row);
    }

    void collapse() {
        while (!falling.empty()) {
            const int word = falling.back();
            falling.pop_back();
            for (int copy = latest[word]; copy != NONE; copy = occurrences[copy].earlier) wipe(occurrences[copy]);
            latest[word] = NONE;
        }
    }

private:
    // A blank, anywhere outside the paragraph.
    unsigned char character_at(int row, int column) const {
        const bool is_inside = row < static_cast<int>(lines.size()) && column < static_cast<int>(lines[row].size());
        return is_inside ? lines[row][column] : ' ';
    }

    void find_words(int row) {
        const int width = static_cast<int>(lines[row].size());
        owners[row].assign(width, NONE);
        int start = 0;
        while (start < width) {
            int end = start;
            while (std::isalpha(character_at(row, end))) end++;
            if (end > start) add_occurrence(row, start, end);
            start = end + 1;
        }
    }

    void add_occurrence(int row, int start, int end) {
        const int index = static_cast<int>(occurrences.size());
        const int word = number_of(lines[row].substr(start, end - start));
        int supports = 0;
        for (int column = start; column < end; column++) {
            owners[row][column] = index;
            if (character_at(row + 1, column) != ' ') supports++;
        }
        occurrences.push_back({row, start, end, word, supports, latest[word]});
        latest[word] = index;
        if (supports == 0) falling.push_back(word);
    }

    int number_of(const std::string& word) {
        const auto known = numbers.find(word);
        if (known != numbers.end()) return known->second;
        const int number = static_cast<int>(latest.size());
        numbers[word] = number;
        latest.push_back(NONE);
        return number;
    }

    void wipe(const Occurrence& gone) {
        for (int column = gone.start; column < gone.end; column++) {
            lines[gone.row][column] = ' ';
            if (gone.row > 0) take_support(gone.row - 1, column);
        }
    }

    void take_support(int row, int column) {
        if (column >= static_cast<int>(owners[row].size()) || owners[row][column] == NONE) return;
        Occurrence& held = occurrences[owners[row][column]];
        held.supports--;
        if (held.supports == 0) falling.push_back(held.word);
    }

    std::vector<std::string>& lines;
    std::vector<std::vector<int>> owners;  // The occurrence at each place, or NONE.
    std::vector<Occurrence> occurrences;
    std::unordered_map<std::string, int> numbers;
    std::vector<int> latest;  // Each word's last occurrence, or NONE once it has fallen.
    std::vector<int> falling;
};

static std::string solve(std::istream& input) {
    std::string output;
    std::string line;
    std::vector<std::string> lines;
    std::getline(input, line);
    while (std::getline(input, line)) {
        line.erase(line.find_last_not_of(" \t\r") + 1);
        if (line != "#") {
            lines.push_back(line);
            continue;
        }
        Wall(lines).collapse();
        for (const std::string& left : lines) output += left + '\n';
        output += "#\n";
        lines.clear();
    }
    return output;
}
