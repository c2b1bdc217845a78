#include <algorithm>
#include <istream>
#include <string>
#include <vector>

using Image = std::vector<std::string>;

struct Box {
    std::size_t top, bottom, left, right;
};

// Turns a letter's ink into 'x'. One before the first row or column wraps round to past the last.
static void trace(Image& image, std::size_t row, std::size_t column, Box& box) {
    if (row >= image.size() || column >= image[row].size() || image[row][column] != '#') return;
    image[row][column] = 'x';
    box.top = std::min(box.top, row);
    box.bottom = std::max(box.bottom, row);
    box.left = std::min(box.left, column);
    box.right = std::max(box.right, column);
    trace(image, row - 1, column, box);
    trace(image, row + 1, column, box);
    trace(image, row, column - 1, box);
    trace(image, row, column + 1, box);
}

// A letter's corners tell which it is.
static const char* sound(const Image& image, const Box& box) {
    if (box.left == box.right) return "i";
    const bool top_left = image[box.top].at(box.left) == 'x';
    const bool top_right = image[box.top].at(box.right) == 'x';
    const bool low_right = image[box.bottom].at(box.right) == 'x';
    if (top_left && top_right) return low_right ? "g" : "u";
    if (top_left) return low_right ? "n" : "a";
    return top_right ? "eo" : "o";
}

// Scanning by columns meets the letters in reading order.
static std::string read_word(Image& image, std::size_t rows, std::size_t columns) {
    std::string word;
    for (std::size_t column = 0; column < columns; column++) {
        for (std::size_t row = 0; row < rows; row++) {
            if (image.at(row).at(column) != '#') continue;
            Box box{row, row, column, column};
            trace(image, row, column, box);
            word += sound(image, box);
        }
    }
    return word;
}

static std::string solve(std::istream& input) {
    std::string output;
    std::size_t rows = 0;
    std::size_t columns = 0;
    while (input >> rows >> columns && rows > 0) {
        Image image;
        std::string row;
        while (image.size() < rows && input >> row) image.push_back(row);
        output += read_word(image, rows, columns) + '\n';
    }
    return output;
}
