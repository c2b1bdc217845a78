// The input validator: validate < INPUT
// A fault among an image's letters is reported at its last row.
#include <algorithm>
#include <vector>

#include "input.h"

using Image = std::vector<std::string>;

struct Pixel {
    int row, column;
};

struct Shape {
    int top, bottom, left, right, pixels;
};

// Turns a shape's ink into 'x'. The blank border keeps this inside the image.
static Shape trace(Image& image, int first_row, int first_column) {
    Shape shape{first_row, first_row, first_column, first_column, 0};
    std::vector<Pixel> waiting{{first_row, first_column}};
    while (!waiting.empty()) {
        const int row = waiting.back().row;
        const int column = waiting.back().column;
        waiting.pop_back();
        if (image[row][column] != '#') continue;
        image[row][column] = 'x';
        shape.top = std::min(shape.top, row);
        shape.bottom = std::max(shape.bottom, row);
        shape.left = std::min(shape.left, column);
        shape.right = std::max(shape.right, column);
        shape.pixels++;
        waiting.insert(waiting.end(), {{row - 1, column}, {row + 1, column}, {row, column - 1}, {row, column + 1}});
    }
    return shape;
}

// Every letter but `i` is one level and one upright stroke, each across the whole of its box.
static bool is_letter(const Image& image, const Shape& shape) {
    const int height = shape.bottom - shape.top + 1;
    const int width = shape.right - shape.left + 1;
    if (width == 1) return true;
    if (height == 1 || shape.pixels != height + width - 1) return false;
    const auto crosses_at = [&](int row, int column) {
        bool is_inked = true;
        for (int at = shape.left; at <= shape.right; at++) is_inked &= image[row][at] == 'x';
        for (int at = shape.top; at <= shape.bottom; at++) is_inked &= image[at][column] == 'x';
        return is_inked;
    };
    const int middle = shape.top + height / 2;
    const int centre = shape.left + width / 2;
    const bool is_g_or_n = crosses_at(shape.top, shape.right) || crosses_at(shape.bottom, shape.left);
    const bool is_a_or_eo = height % 2 == 1 && (crosses_at(middle, shape.left) || crosses_at(middle, shape.right));
    const bool is_o_or_u = width % 2 == 1 && (crosses_at(shape.bottom, centre) || crosses_at(shape.top, centre));
    return is_g_or_n || is_a_or_eo || is_o_or_u;
}

static Image read_image(Input& input, const std::string& size) {
    const std::size_t gap = size.find(' ');
    input.require(gap != std::string::npos, "expected the numbers of rows and columns");
    const int height = input.integer(size.substr(0, gap), MIN_HEIGHT, MAX_HEIGHT, "the number of rows");
    const int width = input.integer(size.substr(gap + 1), MIN_WIDTH, MAX_WIDTH, "the number of columns");
    Image image;
    for (int index = 0; index < height; index++) {
        const std::string row = input.next();
        input.require(row.find_first_not_of(".#") == std::string::npos, "a pixel is `.` or `#`");
        input.require(static_cast<int>(row.size()) == width, "the row has the wrong length");
        const bool is_outermost = index == 0 || index == height - 1;
        const bool is_blank = row.find('#') == std::string::npos;
        const bool has_blank_ends = row.front() == '.' && row.back() == '.';
        input.require(is_outermost ? is_blank : has_blank_ends, "the border of the image is not blank");
        image.push_back(row);
    }
    return image;
}

// Scanning by columns meets the letters in reading order.
static int count_letters(const Input& input, Image image) {
    int letters = 0;
    int in_block = 0;
    int block_right = -2;  // So that the first letter starts a block.
    Shape previous{};
    for (int column = 0; column < static_cast<int>(image[0].size()); column++) {
        for (int row = 0; row < static_cast<int>(image.size()); row++) {
            if (image[row][column] != '#') continue;
            const Shape shape = trace(image, row, column);
            input.require(is_letter(image, shape), "a shape is no letter");
            in_block = shape.left > block_right + 1 ? 1 : in_block + 1;
            input.require(in_block <= 2, "a block holds two letters at most");
            input.require(in_block == 1 || shape.left == previous.left, "a block's letters must have the same left edge");
            input.require(in_block == 1 || shape.top > previous.bottom + 1, "a blank row must part a block's letters");
            block_right = std::max(block_right, shape.right);
            previous = shape;
            letters++;
        }
    }
    input.require(letters > 0, "the image has no letter");
    return letters;
}

static void validate(Input& input) {
    std::size_t images = 0;
    std::size_t letters = 0;
    for (std::string size = input.next(); size != "0 0"; size = input.next()) {
        images++;
        letters += count_letters(input, read_image(input, size));
        input.require(images <= MAX_IMAGES && letters <= MAX_LETTERS, "the input has too many images or letters");
    }
    input.require(input.bytes <= MAX_BYTES, "the input has too many bytes");
    input.require(images > 0, "the input has no image");
}
