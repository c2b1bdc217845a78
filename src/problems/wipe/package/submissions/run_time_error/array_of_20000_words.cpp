// Crashes: its array holds 20,000 words, and a paragraph can have more.
#include <array>
#include <iostream>
#include <string>
#include <unordered_map>
#include <vector>

struct Copy {
    int row, start, end, word;
    int supports;  // The letters and asterisks under it.
    int earlier;   // The copy of the same word before this one, or -1.
};

static void collapse(std::vector<std::string>& lines) {
    const int rows = lines.size();
    static std::array<Copy, 20000> copies;
    int count = 0;
    std::vector<std::vector<int>> owner(rows);
    std::unordered_map<std::string, int> numbers;
    std::vector<int> latest, falling;
    for (int row = 0; row < rows; row++) {
        const std::string& line = lines[row];
        const int width = line.size(), width_below = row + 1 < rows ? lines[row + 1].size() : 0;
        owner[row].assign(width, -1);
        for (int at = 0; at < width; at++) {
            const int start = at, index = count;
            int supports = 0;
            for (; line[at] >= 'A'; at++) {
                supports += at < width_below && lines[row + 1][at] != ' ';
                owner[row][at] = index;
            }
            if (at == start) continue;
            const int word = numbers.insert({line.substr(start, at - start), numbers.size()}).first->second;
            latest.resize(numbers.size(), -1);
            copies.at(count++) = {row, start, at, word, supports, latest[word]};
            latest[word] = index;
            if (supports == 0) falling.push_back(word);
        }
    }
    std::vector<bool> fallen(numbers.size());
    while (!falling.empty()) {
        const int word = falling.back();
        falling.pop_back();
        if (fallen[word]) continue;
        fallen[word] = true;
        for (int index = latest[word]; index >= 0; index = copies[index].earlier) {
            const Copy& gone = copies[index];
            for (int at = gone.start; at < gone.end; at++) {
                lines[gone.row][at] = ' ';
                if (gone.row == 0 || at >= static_cast<int>(owner[gone.row - 1].size())) continue;
                const int above = owner[gone.row - 1][at];
                if (above >= 0 && --copies[above].supports == 0) falling.push_back(copies[above].word);
            }
        }
    }
}

int main() {
    std::ios::sync_with_stdio(false);
    std::cin.tie(nullptr);
    std::string line;
    std::getline(std::cin, line);
    std::vector<std::string> lines;
    while (std::getline(std::cin, line)) {
        if (line != "#") {
            lines.push_back(line);
            continue;
        }
        collapse(lines);
        for (const std::string& left : lines) std::cout << left << '\n';
        std::cout << "#\n";
        lines.clear();
    }
}
