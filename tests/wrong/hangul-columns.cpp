// Hangul by cuts along blank columns and rows, with the mistakes of that way. See mistakes.h.
#include <algorithm>

#include "mistakes.h"

using Image = std::vector<std::string>;

// The rows or columns from `start` to just before `end`.
struct Span {
    int start, end;

    int size() const { return end - start; }
};

MISTAKE(size, column_mask_32_bits, "keeps a column's pixels in 32 bits");
MISTAKE(size, row_mask_64_bits, "keeps a row's pixels in 64 bits");

static int ink(const Image& image, Span rows, Span columns) {
    if (column_mask_32_bits) rows.end = std::min(rows.end, 32);
    if (row_mask_64_bits) columns.end = std::min(columns.end, 64);
    int pixels = 0;
    for (int row = rows.start; row < rows.end; row++) {
        for (int column = columns.start; column < columns.end; column++) pixels += image[row][column] == '#';
    }
    return pixels;
}

// The runs of places in `within` that have ink. Fewer than `gap` blank places do not end a run.
template <class HasInk>
static std::vector<Span> runs(Span within, int gap, HasInk has_ink) {
    std::vector<Span> found;
    for (int at = within.start; at < within.end; at++) {
        if (!has_ink(at)) continue;
        if (found.empty() || at - found.back().end >= gap) found.push_back({at, at});
        found.back().end = at + 1;
    }
    return found;
}

static std::vector<Span> column_runs(const Image& image, Span rows, Span columns, int gap = 1) {
    return runs(columns, gap, [&](int column) { return ink(image, rows, {column, column + 1}) > 0; });
}

static std::vector<Span> row_runs(const Image& image, Span rows, Span columns, int gap = 1) {
    return runs(rows, gap, [&](int row) { return ink(image, {row, row + 1}, columns) > 0; });
}

// Groups

MISTAKE(logic, needs_two_blank_columns, "ends a group only at two blank columns");
MISTAKE(logic, last_group_left_open, "ends a group at a blank column, but never scans the border");
MISTAKE(logic, stops_at_wide_gap, "takes four blank columns for the end of the word");
MISTAKE(logic, word_starts_at_border, "expects ink in the first column inside the border");
MISTAKE(logic, rows_of_first_group, "looks for every group in the rows of the first");

static std::vector<Span> find_groups(const Image& image) {
    const Span rows{0, length(image)}, columns{0, length(image[0])};
    std::vector<Span> groups = column_runs(image, rows, columns, needs_two_blank_columns ? 2 : 1);
    if (groups.empty()) return groups;
    if (rows_of_first_group) {
        const std::vector<Span> first = row_runs(image, rows, groups[0]);
        groups = column_runs(image, {first.front().start, first.back().end}, columns);
    }
    if (word_starts_at_border && groups[0].start > 1) groups.insert(groups.begin(), {1, 2});
    if (last_group_left_open && groups.back().end == columns.end - 1) groups.pop_back();
    for (int at = 1; stops_at_wide_gap && at < length(groups); at++) {
        if (groups[at].start - groups[at - 1].end >= 4) groups.resize(at);
    }
    return groups;
}

// Blocks

MISTAKE(logic, no_blocks, "reads a whole group as one letter");
MISTAKE(logic, needs_two_blank_rows, "parts a block only at two blank rows");
MISTAKE(logic, one_blank_row, "starts a block's lower letter one blank row after the upper");
MISTAKE(logic, cuts_block_in_half, "parts a block at its middle row");
MISTAKE(logic, cuts_at_image_middle, "parts a block at the image's middle row");
MISTAKE(logic, blank_row_of_image, "parts a block only at a row that is blank across the image");
MISTAKE(logic, lower_letter_left_open, "ends a letter at a blank row, but never scans the border");
MISTAKE(logic, narrow_group_is_one_i, "reads a group of one column as one i, though it may be a block");
MISTAKE(logic, low_image_has_no_blocks, "takes an image of 5 rows to be too low for a block");

// The rows of each letter of a group.
static std::vector<Span> find_letters(const Image& image, Span group) {
    const int height = length(image);
    std::vector<Span> letters = row_runs(image, {0, height}, group, needs_two_blank_rows ? 2 : 1);
    if (letters.empty()) return {{1, 2}};
    if (lower_letter_left_open && length(letters) == 2 && letters[1].end == height - 1) letters.pop_back();
    if (length(letters) == 1) return letters;
    const Span whole{letters[0].start, letters[1].end}, between{letters[0].end, letters[1].start};
    if (no_blocks || (narrow_group_is_one_i && group.size() == 1) || (low_image_has_no_blocks && height == 5)) {
        return {whole};
    }
    if (blank_row_of_image) {
        const std::vector<Span> inked = row_runs(image, between, {0, length(image[0])});
        if (!inked.empty() && inked[0].size() == between.size()) return {whole};
    }
    if (one_blank_row) letters[1].start = letters[0].end + 1;
    if (!cuts_block_in_half && !cuts_at_image_middle) return letters;
    const int cut = cuts_block_in_half ? (whole.start + whole.end) / 2 : height / 2;
    letters = row_runs(image, {0, cut}, group);
    for (Span lower : row_runs(image, {cut, height}, group)) letters.push_back(lower);
    return letters;
}

// Letters

MISTAKE(logic, strokes_of_three, "takes a line of fewer than three pixels for no stroke");
MISTAKE(logic, needs_odd_lengths, "wants an odd length of every stroke, not just of those met in the middle");
MISTAKE(logic, short_i_is_nothing, "wants three pixels of an i");

// A letter's full rows and columns, at the edges of its box, tell which it is.
static std::string sound(const Image& image, Span rows, Span columns) {
    const auto is_stroke = [&](Span down, Span across) {
        const int pixels = down.size() * across.size();
        if ((strokes_of_three && pixels < 3) || (needs_odd_lengths && pixels % 2 == 0)) return false;
        return ink(image, down, across) == pixels;
    };
    if (columns.size() == 1) return short_i_is_nothing && rows.size() < 3 ? "" : "i";
    const bool left = is_stroke(rows, {columns.start, columns.start + 1});
    const bool right = is_stroke(rows, {columns.end - 1, columns.end});
    if (is_stroke({rows.start, rows.start + 1}, columns)) return right ? "g" : "u";
    if (is_stroke({rows.end - 1, rows.end}, columns)) return left ? "n" : "o";
    return left ? "a" : "eo";
}

MISTAKE(logic, upper_has_block_width, "gives a block's upper letter the width of the block");
MISTAKE(logic, lower_has_block_width, "gives a block's lower letter the width of the block");
MISTAKE(logic, lower_has_upper_width, "reads a block's lower letter in the columns of the upper");
MISTAKE(logic, keeps_lower_letter, "repeats an earlier block's lower letter after a single letter");
MISTAKE(logic, merges_repeats, "prints a block of two equal letters as one");

static std::string read_word(const Image& image) {
    std::string word, lower;
    for (Span group : find_groups(image)) {
        const std::vector<Span> letters = find_letters(image, group);
        std::string upper;
        if (!keeps_lower_letter) lower.clear();
        for (int at = 0; at < length(letters); at++) {
            const std::vector<Span> inked = column_runs(image, letters[lower_has_upper_width ? 0 : at], group);
            const bool is_whole = inked.empty() || (at == 0 ? upper_has_block_width : lower_has_block_width);
            const Span columns = is_whole ? group : Span{inked.front().start, inked.back().end};
            if (at == 1) lower.clear();
            (at == 0 ? upper : lower) += sound(image, letters[at], columns);
        }
        word += merges_repeats && upper == lower ? upper : upper + lower;
    }
    return word;
}

int main(int argc, char** argv) {
    Mistake::choose(argc, argv);
    for (int rows, columns; std::cin >> rows >> columns && rows > 0;) {
        Image image(rows);
        for (std::string& row : image) std::cin >> row;
        std::cout << read_word(image) << '\n';
    }
}
