// Wrong: the loop over columns stops one early, and misses an "i" that stands against the right border.
#include <algorithm>
#include <iostream>
#include <string>
#include <vector>

using Image = std::vector<std::string>;

struct Bounds {
    int top, bottom, left, right;
};

// Turns a letter's ink into 'x'. The blank border keeps this inside the image.
static void fill(Image& image, int row, int column, Bounds& box) {
    if (image[row][column] != '#') return;
    image[row][column] = 'x';
    box = {std::min(box.top, row), std::max(box.bottom, row), std::min(box.left, column),
           std::max(box.right, column)};
    fill(image, row - 1, column, box);
    fill(image, row + 1, column, box);
    fill(image, row, column - 1, box);
    fill(image, row, column + 1, box);
}

static const char* read_letter(Image& image, int row, int column) {
    Bounds box{row, row, column, column};
    fill(image, row, column, box);
    if (box.left == box.right) return "i";
    const bool top_left = image[box.top][box.left] == 'x', top_right = image[box.top][box.right] == 'x';
    const bool low_right = image[box.bottom][box.right] == 'x';
    if (top_left && top_right) return low_right ? "g" : "u";
    if (top_left) return low_right ? "n" : "a";
    return top_right ? "eo" : "o";
}

int main() {
    std::ios::sync_with_stdio(false);
    std::cin.tie(nullptr);
    for (int rows, columns; std::cin >> rows >> columns && rows > 0;) {
        Image image(rows);
        for (std::string& row : image) std::cin >> row;
        for (int column = 1; column < columns - 2; column++) {
            for (int row = 1; row < rows - 1; row++) {
                if (image[row][column] == '#') std::cout << read_letter(image, row, column);
            }
        }
        std::cout << '\n';
    }
}
