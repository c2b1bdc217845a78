// Floods each letter into a std::set, and names it by the corners of its box. Uses synchronised streams and endl.
#include <bits/stdc++.h>
using namespace std;

using Pixels = set<pair<int, int>>;
vector<string> image;

void flood(int r, int c, Pixels& letter) {
    if (image[r][c] != '#') return;
    image[r][c] = '.';
    letter.insert({r, c});
    flood(r + 1, c, letter), flood(r - 1, c, letter), flood(r, c + 1, letter), flood(r, c - 1, letter);
}

int main() {
    int rows, columns;
    while (cin >> rows >> columns && rows) {
        image.assign(rows, "");
        for (auto& row : image) cin >> row;
        map<pair<int, int>, string> sounds;
        for (int r = 0; r < rows; r++) {
            for (int c = 0; c < columns; c++) {
                Pixels letter;
                flood(r, c, letter);
                if (letter.empty()) continue;
                int bottom = r, left = c, right = c;
                for (auto [y, x] : letter) bottom = max(bottom, y), left = min(left, x), right = max(right, x);
                const char* by_corners[16] = {};
                by_corners[0b1101] = "g", by_corners[0b1011] = "n", by_corners[0b1010] = "a";
                by_corners[0b0101] = "eo", by_corners[0b0011] = "o", by_corners[0b1100] = "u";
                by_corners[0b1111] = "i";
                sounds[{left, r}] = by_corners[8 * letter.count({r, left}) + 4 * letter.count({r, right}) +
                                               2 * letter.count({bottom, left}) + letter.count({bottom, right})];
            }
        }
        for (auto& [place, sound] : sounds) cout << sound;
        cout << endl;
    }
}
