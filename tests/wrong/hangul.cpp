// Hangul by flood fill, with the mistakes of that way. See mistakes.h.
#include <algorithm>
#include <cstdint>
#include <utility>

#include "mistakes.h"

using Image = std::vector<std::string>;

struct Letter {
    int top, bottom, left, right, pixels;

    int height() const { return bottom - top + 1; }
    int width() const { return right - left + 1; }
};

// Reading

MISTAKE(size, columns_512, "has an array of 512 columns");
MISTAKE(size, columns_exact, "has 520 bytes for a row and its terminator");
MISTAKE(size, rows_exact, "numbers the rows from 1 in an array of 40");
MISTAKE(size, bounds_swapped, "has an array of 520 rows and 40 columns");
MISTAKE(size, images_1000, "has an array of 1,000 images");
MISTAKE(size, input_buffer_short, "reads the rows of all images into 999,000 bytes");
MISTAKE(size, lines_100000, "reads the whole input into an array of 100,000 lines");
MISTAKE(logic, keeps_old_ink, "sets the pixels of ink, and never clears those of earlier images");
MISTAKE(logic, keeps_old_rows, "scans the rows that a taller image left under this one");

static bool read_image(Image& image) {
    static int images = 0, bytes = 0, lines = 0;
    static Image old(40, std::string(520, '.'));
    int rows = 0, columns = 0;
    if (!(std::cin >> rows >> columns) || rows == 0) return false;
    crash_if((columns_512 && columns > 512) || (columns_exact && columns >= 520));
    crash_if((rows_exact && rows >= 40) || (bounds_swapped && columns > 40));
    crash_if(images_1000 && ++images > 1000);
    crash_if(input_buffer_short && (bytes += rows * (columns + 1)) > 999000);
    lines += 1 + rows;
    crash_if(lines_100000 && lines > 100000);
    image.resize(rows);
    for (int row = 0; row < rows; row++) {
        std::cin >> image[row];
        for (int column = 0; keeps_old_ink && column < columns; column++) {
            if (old[row][column] == '#') image[row][column] = '#';
        }
        old[row].replace(0, columns, image[row]);
    }
    for (int row = rows; keeps_old_rows && row < length(old); row++) image.push_back(old[row].substr(0, columns));
    return true;
}

// Finding the letters

MISTAKE(size, fill_queue_520, "has room for 520 pixels in a letter");
MISTAKE(size, column_8_bits, "keeps a letter's left edge in 8 bits when it sorts");
MISTAKE(logic, fills_right_and_down, "spreads only to the right and downwards");
MISTAKE(logic, fills_across_one_row, "joins ink across one blank row");
MISTAKE(slow, copies_image_per_call, "passes the image by value to the recursive fill");
MISTAKE(slow, clears_table_per_letter, "clears a table of 1,000 by 1,000 ints for each letter");

// Turns a letter's ink into 'x'.
static void fill(Image& image, int row, int column, Letter& letter) {
    if (copies_image_per_call) keep(Image(image).data());
    if (row < 0 || row >= length(image) || column < 0 || column >= length(image[row])) return;
    if (image[row][column] != '#') return;
    image[row][column] = 'x';
    letter = {std::min(letter.top, row), std::max(letter.bottom, row), std::min(letter.left, column),
              std::max(letter.right, column), letter.pixels + 1};
    crash_if(fill_queue_520 && letter.pixels > 520);
    fill(image, row + 1, column, letter);
    fill(image, row, column + 1, letter);
    if (fills_across_one_row) fill(image, row + 2, column, letter);
    if (fills_right_and_down) return;
    fill(image, row - 1, column, letter);
    fill(image, row, column - 1, letter);
}

static void clear_table() {
    static std::vector<int> table(1000 * 1000);
    std::fill(table.begin(), table.end(), 0);
    keep(table.data());
}

MISTAKE(logic, stops_one_early, "does not scan the last column inside the border");
MISTAKE(logic, starts_one_late, "does not scan the first column inside the border");
MISTAKE(logic, rows_stop_one_early, "does not scan the last row inside the border");
MISTAKE(logic, rows_start_one_late, "does not scan the first row inside the border");
MISTAKE(logic, one_letter_per_column, "goes to the next column once it has found a letter");
MISTAKE(logic, skips_to_right_edge, "goes on from the right edge of the letter that it has just found");
MISTAKE(logic, dot_is_noise, "drops a letter of one pixel");
MISTAKE(logic, no_reset, "keeps the marks of visited pixels from one image to the next");
MISTAKE(size, visit_stamp_8_bits, "marks visited pixels with the image's number in 8 bits");
MISTAKE(size, visit_stamp_any_pixel, "has that 8-bit mark, and starts a letter from any pixel that lacks it");
MISTAKE(size, resets_256_columns, "clears the marks of visited pixels in the first 256 columns alone");
MISTAKE(size, ink_9500, "has an array of 9,500 pixels of ink for an image");
MISTAKE(size, letters_260, "has an array of 260 letters, as if there were no blocks");
MISTAKE(size, letters_512, "has an array of 512 letters");

// Hides the ink that a table of visits, kept between images, would call visited already.
static void hide_visited(Image& image) {
    static std::uint8_t visits[40][520], stamp = 0;
    stamp = no_reset || resets_256_columns ? 1 : stamp + 1;
    for (int row = 0; row < length(image); row++) {
        if (resets_256_columns) std::fill_n(visits[row], 256, 0);
        for (int column = 0; column < length(image[row]); column++) {
            if (image[row][column] != '#') continue;
            if (visits[row][column] == stamp) image[row][column] = 'x';
            visits[row][column] = stamp;
        }
    }
    // A pixel that is not hidden brings back the whole of its letter.
    for (bool has_grown = !!visit_stamp_any_pixel; std::exchange(has_grown, false);) {
        for (int row = 1; row + 1 < length(image); row++) {
            for (int column = 1; column + 1 < length(image[row]); column++) {
                if (image[row][column] != 'x') continue;
                const std::string around{image[row - 1][column], image[row + 1][column], image[row][column - 1],
                                         image[row][column + 1]};
                if (around.find('#') != std::string::npos) image[row][column] = '#', has_grown = true;
            }
        }
    }
}

static std::vector<Letter> find_letters(Image& image) {
    if (no_reset || resets_256_columns || visit_stamp_8_bits || visit_stamp_any_pixel) hide_visited(image);
    const int rows = length(image) - 1 - !!rows_stop_one_early, columns = length(image[0]) - 1 - !!stops_one_early;
    std::vector<Letter> letters;
    for (int column = 1 + !!starts_one_late; column < columns; column++) {
        for (int row = 1 + !!rows_start_one_late; row < rows; row++) {
            if (image[row][column] != '#') continue;
            if (clears_table_per_letter) clear_table();
            Letter letter{row, row, column, column, 0};
            fill(image, row, column, letter);
            if (!(dot_is_noise && letter.pixels == 1)) letters.push_back(letter);
            if (one_letter_per_column) break;
            if (skips_to_right_edge) column = letter.right;
        }
    }
    int ink = 0;
    for (const Letter& letter : letters) ink += letter.pixels;
    crash_if(ink_9500 && ink > 9500);
    crash_if((letters_260 && length(letters) > 260) || (letters_512 && length(letters) > 512));
    return letters;
}

MISTAKE(logic, rows_before_columns, "orders the letters by their top row first");
MISTAKE(logic, block_from_bottom, "reads a block from the bottom");
MISTAKE(logic, orders_by_right_edge, "orders the letters by their right edge");
MISTAKE(logic, orders_by_centre, "orders the letters by their middle column");
MISTAKE(logic, block_by_top_row, "orders the letters by the first pixel of their top row");
MISTAKE(size, key_of_16_rows, "orders the letters by column * 16 + row");
MISTAKE(logic, unstable_sort, "sorts the letters by their left edge alone, and trusts ties to keep their order");

static std::pair<int, int> place(const Image& image, const Letter& letter) {
    if (rows_before_columns) return {letter.top, letter.left};
    if (block_from_bottom) return {letter.left, -letter.top};
    if (orders_by_right_edge) return {letter.right, letter.top};
    if (orders_by_centre) return {(letter.left + letter.right) / 2, letter.top};
    if (block_by_top_row) return {static_cast<int>(image[letter.top].find('x', letter.left)), letter.top};
    if (key_of_16_rows) return {letter.left * 16 + letter.top, 0};
    return {column_8_bits ? letter.left & 0xff : letter.left, letter.top};
}

// Naming a letter

MISTAKE(logic, dot_is_g, "looks at the corners first, and tests for i only in a taller letter");
MISTAKE(logic, narrow_is_i, "takes any letter over twice as tall as it is wide for i");
MISTAKE(logic, two_columns_is_i, "takes right - left for the width, and a width of 1 or less for i");
MISTAKE(logic, corners_are_square, "takes only a square letter for g or n");
MISTAKE(logic, midpoint_before_corner, "tests the midpoints first, which in a short stroke are its ends");
MISTAKE(logic, tall_means_upright, "takes a stroke met in the middle for upright if the letter is taller than wide");
MISTAKE(logic, branch_in_second_row, "looks for the branch of a and eo in their second row");
MISTAKE(logic, stem_in_second_column, "looks for the stem of o and u in their second column");
MISTAKE(logic, swaps_o_and_u, "has o and u the wrong way round");
MISTAKE(logic, one_character_sounds, "keeps a sound in one char, so that eo is e");
MISTAKE(size, width_8_bits, "keeps a letter's width in 8 bits");

static std::string sound(const Image& image, Letter letter) {
    if (width_8_bits) letter.right = letter.left + ((letter.right - letter.left) & 0xff);
    const int height = letter.height(), width = letter.width();
    const auto has = [&](int row, int column) { return image[row][column] == 'x'; };
    if (width == 1 && !(dot_is_g && height == 1)) return "i";
    if ((narrow_is_i && height > 2 * width) || (two_columns_is_i && width == 2)) return "i";
    const bool top_left = has(letter.top, letter.left), top_right = has(letter.top, letter.right);
    const bool low_left = has(letter.bottom, letter.left), low_right = has(letter.bottom, letter.right);
    const bool is_corner = top_left && low_right && !(corners_are_square && height != width) &&
                           !(midpoint_before_corner && (height == 2 || width == 2));
    if (is_corner) return top_right ? "g" : "n";
    const bool is_upright = tall_means_upright ? height > width : (top_left && low_left) || (top_right && low_right);
    if (is_upright && branch_in_second_row && height > 3) return "i";
    if (is_upright) return top_left ? "a" : one_character_sounds ? "e" : "eo";
    if (stem_in_second_column && width > 3) return "i";
    return top_left != !!swaps_o_and_u ? "u" : "o";
}

// Printing

MISTAKE(logic, keeps_old_tail, "writes a word over the one before, with no terminator");
MISTAKE(logic, first_image_only, "reads one image");
MISTAKE(size, word_buffer_520, "has room for 520 characters in a word");
MISTAKE(size, output_buffer_32768, "collects the output in 32,768 bytes");
MISTAKE(size, output_buffer_30000, "has two bytes of output for each letter, and none for the line ends");

int main(int argc, char** argv) {
    Mistake::choose(argc, argv);
    std::string output, before;
    for (Image image; read_image(image);) {
        std::vector<Letter> letters = find_letters(image);
        std::stable_sort(letters.begin(), letters.end(),
                         [&](const Letter& a, const Letter& b) { return place(image, a) < place(image, b); });
        if (unstable_sort) {
            std::sort(letters.begin(), letters.end(), [](const Letter& a, const Letter& b) { return a.left < b.left; });
        }
        std::string word;
        for (const Letter& letter : letters) word += sound(image, letter);
        crash_if(word_buffer_520 && length(word) > 520);
        if (keeps_old_tail && before.size() > word.size()) word += before.substr(word.size());
        output += word + '\n';
        before = word;
        if (first_image_only) break;
    }
    crash_if(output_buffer_32768 && length(output) > 32768);
    crash_if(output_buffer_30000 && length(output) > 30000);
    std::cout << output;
}
