// Counts the held-up columns of each word. Uses std::map, synchronised streams and endl.
#include <cctype>
#include <iostream>
#include <map>
#include <queue>
#include <set>
#include <string>
#include <vector>
using namespace std;

struct Word {
    string text;
    int row, start, held;
};

void solve(vector<string> lines) {
    int n = lines.size();
    vector<Word> words;
    map<string, vector<int>> copies;
    vector<vector<int>> owner(n);
    for (int r = 0; r < n; r++) {
        owner[r].assign(lines[r].size(), -1);
        for (size_t c = 0; c < lines[r].size(); c++) {
            if (!isalpha(lines[r][c])) continue;
            if (c == 0 || !isalpha(lines[r][c - 1])) words.push_back({"", r, (int)c, 0});
            words.back().text += lines[r][c];
            owner[r][c] = words.size() - 1;
            if (r + 1 < n && c < lines[r + 1].size() && lines[r + 1][c] != ' ') words.back().held++;
        }
    }
    queue<string> falling;
    for (size_t i = 0; i < words.size(); i++) {
        copies[words[i].text].push_back(i);
        if (words[i].held == 0) falling.push(words[i].text);
    }
    set<string> gone;
    while (!falling.empty()) {
        string text = falling.front();
        falling.pop();
        if (!gone.insert(text).second) continue;
        for (int i : copies[text]) {
            int r = words[i].row;
            for (size_t c = words[i].start; c < words[i].start + text.size(); c++) {
                lines[r][c] = ' ';
                if (r == 0 || c >= owner[r - 1].size() || owner[r - 1][c] < 0) continue;
                Word& above = words[owner[r - 1][c]];
                if (--above.held == 0) falling.push(above.text);
            }
        }
    }
    for (const string& line : lines) cout << line << endl;
    cout << "#" << endl;
}

int main() {
    string line;
    getline(cin, line);
    for (int left = stoi(line); left > 0; left--) {
        vector<string> lines;
        while (getline(cin, line) && line != "#") lines.push_back(line);
        solve(lines);
    }
}
