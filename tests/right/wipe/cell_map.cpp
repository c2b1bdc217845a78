// Keeps each cell in a std::map and each word's supports in a std::set, and recurses on a fall.
#include <bits/stdc++.h>
using namespace std;

const int STAR = -1;
vector<string> lines, text;
vector<pair<int, int>> place;
vector<set<int>> below, above;
unordered_map<string, vector<int>> copies;
unordered_set<string> gone;

void fall(const string& word) {
    if (!gone.insert(word).second) return;
    for (int i : copies[word]) {
        lines[place[i].first].replace(place[i].second, word.size(), word.size(), ' ');
        for (int j : above[i]) {
            below[j].erase(i);
            if (below[j].empty()) fall(text[j]);
        }
    }
}

int main() {
    int paragraphs;
    cin >> paragraphs;
    string line;
    getline(cin, line);
    while (paragraphs--) {
        lines.clear(), text.clear(), place.clear(), copies.clear(), gone.clear();
        while (getline(cin, line) && line != "#") lines.push_back(line);
        map<pair<int, int>, int> cells;
        for (int r = 0; r < (int)lines.size(); r++) {
            for (int c = 0; c < (int)lines[r].size(); c++) {
                if (lines[r][c] == '*') cells[{r, c}] = STAR;
                if (!isalpha(lines[r][c])) continue;
                if (c == 0 || !isalpha(lines[r][c - 1])) text.push_back(""), place.push_back({r, c});
                text.back() += lines[r][c];
                cells[{r, c}] = text.size() - 1;
            }
        }
        below.assign(text.size(), {});
        above.assign(text.size(), {});
        for (auto [cell, i] : cells) {
            auto under = cells.find({cell.first + 1, cell.second});
            if (i == STAR || under == cells.end()) continue;
            below[i].insert(under->second);
            if (under->second != STAR) above[under->second].insert(i);
        }
        for (size_t i = 0; i < text.size(); i++) copies[text[i]].push_back(i);
        for (size_t i = 0; i < text.size(); i++)
            if (below[i].empty()) fall(text[i]);
        for (auto& left : lines) cout << left << endl;
        cout << "#" << endl;
    }
}
