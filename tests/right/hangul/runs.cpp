// Cuts the image at blank columns, and each group at blank rows. Reads one character at a time.
#include <iostream>
#include <string>
#include <vector>
using namespace std;

vector<vector<char>> image;

bool inked(int top, int bottom, int left, int right) {
    for (int r = top; r <= bottom; r++)
        for (int c = left; c <= right; c++)
            if (image[r][c] == '#') return true;
    return false;
}

string sound(int top, int bottom, int left, int right) {
    while (!inked(top, bottom, right, right)) right--;
    if (left == right) return "i";
    bool top_left = image[top][left] == '#', top_right = image[top][right] == '#';
    bool bottom_left = image[bottom][left] == '#', bottom_right = image[bottom][right] == '#';
    if (top_left && top_right) return bottom_right ? "g" : "u";
    if (bottom_left && bottom_right) return top_left ? "n" : "o";
    return top_left ? "a" : "eo";
}

int main() {
    int rows, columns;
    while (cin >> rows >> columns && rows) {
        image.assign(rows, vector<char>(columns));
        for (auto& row : image)
            for (char& pixel : row) cin >> pixel;
        for (int c = 0; c < columns; c++) {
            int left = c;
            while (inked(0, rows - 1, c, c)) c++;
            for (int r = 0; r < rows; r++) {
                int top = r;
                while (inked(r, r, left, c)) r++;
                if (r > top) cout << sound(top, r - 1, left, c);
            }
        }
        cout << endl;
    }
}
