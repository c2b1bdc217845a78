// Wipe, with the mistakes that a small input shows. See mistakes.h.
#include <algorithm>
#include <cctype>
#include <cstdint>
#include <deque>
#include <unordered_map>
#include <unordered_set>

#include "mistakes.h"

using Lines = std::vector<std::string>;

// Reading

MISTAKE(logic, one_digit_count, "reads one digit of the number of paragraphs");
MISTAKE(logic, count_eats_blanks, "skips all white space after the number of paragraphs");
MISTAKE(logic, count_eats_empty_lines, "skips the empty lines after the number of paragraphs");
MISTAKE(logic, count_leaves_line_end, "takes the end of the count's line for an empty line");
MISTAKE(logic, no_room_for_paragraph_20, "numbers the paragraphs from 1 in an array of 20");

static int read_count() {
    int count = 0;
    std::cin >> count;
    crash_if(no_room_for_paragraph_20 && count == 20);
    if (count_eats_blanks) {
        std::cin >> std::ws;
    } else if (count_eats_empty_lines) {
        while (std::cin.peek() == '\n') std::cin.ignore();
    } else if (!count_leaves_line_end) {
        std::cin.ignore();
    }
    return one_digit_count && count >= 10 ? count / 10 : count;
}

MISTAKE(logic, skips_empty_lines, "does not store an empty line");
MISTAKE(logic, skips_lines_of_blanks, "loses a line that has blanks and nothing else");
MISTAKE(logic, empty_line_ends_paragraph, "takes an empty line for the end of a paragraph");
MISTAKE(logic, strips_indent, "strips blanks from both ends of a line");
MISTAKE(logic, width_of_first_line, "takes the first line's length for the paragraph's width");
MISTAKE(logic, needs_a_last_line, "looks at the last line of a paragraph that has none");

static Lines read_paragraph() {
    Lines lines;
    for (std::string line; std::getline(std::cin, line) && line != "#";) {
        const std::size_t indent = line.find_first_not_of(' ');
        if (empty_line_ends_paragraph && line.empty()) break;
        if (skips_empty_lines && line.empty()) continue;
        if (skips_lines_of_blanks && !line.empty() && indent == std::string::npos) continue;
        if (strips_indent) line.erase(0, indent);
        if (width_of_first_line && !lines.empty()) line = line.substr(0, lines[0].size());
        lines.push_back(line);
    }
    crash_if(needs_a_last_line && lines.empty());
    return lines;
}

// Words

MISTAKE(logic, asterisk_is_letter, "splits words at blanks alone");
MISTAKE(logic, lower_case_only, "does not take capitals for letters");
MISTAKE(logic, alphabet_ends_at_y, "tests for a small letter with c < 'z'");
MISTAKE(logic, capitals_end_at_y, "tests for a capital with c < 'Z'");

static bool is_letter(char c) {
    if (c == '*') return static_cast<bool>(asterisk_is_letter);
    if (lower_case_only) return c >= 'a';
    return c != ' ' && !(alphabet_ends_at_y && c == 'z') && !(capitals_end_at_y && c == 'Z');
}

MISTAKE(logic, ignores_case, "takes Cat and cat for one word");
MISTAKE(logic, hash_times_31, "tells words apart by the hash h * 31 + c");
MISTAKE(logic, hash_times_33, "tells words apart by the hash h * 33 + c");
MISTAKE(logic, hash_sums_letters, "tells words apart by the sum of their letters");
MISTAKE(logic, hash_has_zero_digit, "reads a word in base 52 with a as 0, so that a and aa are one word");
MISTAKE(logic, first_8_letters, "tells words apart by their first 8 letters");
MISTAKE(logic, last_8_letters, "shifts a word into 64 bits, which keep its last 8 letters");

// Words with the same identity are copies of each other.
static std::string identity(std::string word) {
    const auto hash = [&](std::uint64_t base) {
        std::uint64_t value = 0;
        for (char c : word) value = value * base + c;
        return std::to_string(value);
    };
    if (hash_times_31) return hash(31);
    if (hash_times_33) return hash(33);
    if (hash_sums_letters) return hash(1);
    if (last_8_letters) return hash(256);
    if (first_8_letters) return word.substr(0, 8);
    if (ignores_case) std::transform(word.begin(), word.end(), word.begin(), ::tolower);
    if (!hash_has_zero_digit) return word;
    for (char& c : word) c = c >= 'a' ? c - 'a' : c - 'A' + 26;
    return hash(52);
}

struct Copy {
    int row, start, end, word;
    int supports;  // The letters and asterisks under it.
};

struct Word {
    std::string identity;
    std::vector<int> copies;
    bool has_fallen;
};

struct Paragraph {
    Lines lines;
    std::vector<Copy> copies;
    std::vector<Word> words;
    std::vector<std::vector<int>> owner;  // The copy at each row and column, or -1.
};

MISTAKE(logic, misses_word_at_line_end, "ends a word only at a blank or an asterisk");
MISTAKE(logic, skips_two_after_word, "steps twice past a word, and loses a letter after a single gap");
MISTAKE(logic, one_copy_per_line, "remembers only a word's first place in each line");

static Paragraph find_words(const Lines& lines) {
    Paragraph paragraph{lines, {}, {}, {}};
    std::unordered_map<std::string, int> numbers(1 << 18);
    for (int row = 0; row < length(lines); row++) {
        const std::string& line = lines[row];
        paragraph.owner.emplace_back(line.size(), -1);
        for (int at = 0; at < length(line); at++) {
            const int start = at, index = length(paragraph.copies);
            while (at < length(line) && is_letter(line[at])) at++;
            if (at == start || (misses_word_at_line_end && at == length(line))) continue;
            const std::string key = identity(line.substr(start, at - start));
            const int word = numbers.insert({key, length(numbers)}).first->second;
            if (word == length(paragraph.words)) paragraph.words.push_back({key, {}, false});
            std::vector<int>& copies = paragraph.words[word].copies;
            const bool is_repeat = !copies.empty() && paragraph.copies[copies.back()].row == row;
            if (!(one_copy_per_line && is_repeat)) copies.push_back(index);
            paragraph.copies.push_back({row, start, at, word, 0});
            std::fill(paragraph.owner[row].begin() + start, paragraph.owner[row].begin() + at, index);
            if (skips_two_after_word) at++;
        }
    }
    return paragraph;
}

// Support

static Lines old_grid;  // What earlier paragraphs would have left in a global array.

MISTAKE(logic, line_end_holds, "takes the place past a shorter line's end for a support");
MISTAKE(logic, old_row_holds, "sees an earlier paragraph's row under the last line");
MISTAKE(logic, old_line_tail_holds, "sees an earlier paragraph's letters past a line's end");

static char cell(const Lines& lines, int row, int column) {
    const bool is_row = row < length(lines);
    if (is_row && column < length(lines[row])) return lines[row][column];
    if (is_row && line_end_holds) return '\0';
    const bool sees_old = is_row ? old_line_tail_holds && column > length(lines[row]) : !!old_row_holds;
    return sees_old && row < length(old_grid) && column < length(old_grid[row]) ? old_grid[row][column] : ' ';
}

MISTAKE(logic, first_column_only, "looks under a word's first letter alone");
MISTAKE(logic, end_columns_only, "looks under a word's first and last letters alone");
MISTAKE(logic, misses_last_column, "does not look under the last letter of a longer word");
MISTAKE(logic, one_column_too_far, "also looks under the column after a word");
MISTAKE(logic, one_column_too_soon, "also looks under the column before a word");

static bool rests_on(const Copy& copy, int column) {
    const bool is_first = column == copy.start, is_last = column == copy.end - 1;
    if (first_column_only) return is_first;
    if (end_columns_only) return is_first || is_last;
    if (misses_last_column && is_last) return is_first;
    return column >= copy.start - !!one_column_too_soon && column < copy.end + !!one_column_too_far;
}

MISTAKE(logic, asterisks_hold_nothing, "takes only letters for supports");
MISTAKE(logic, letters_hold_nothing, "takes only asterisks for supports");
MISTAKE(logic, needs_every_column, "wants a support under every letter");
MISTAKE(logic, needs_whole_length_below, "drops a word that runs past the end of the next line");
MISTAKE(logic, own_copy_holds_nothing, "does not let a word stand on a copy of itself");
MISTAKE(logic, looks_past_empty_line, "lets a word stand on the line after an empty one");

static int count_supports(const Paragraph& paragraph, const Copy& copy) {
    const Lines& lines = paragraph.lines;
    int row = copy.row + 1, supports = 0;
    if (looks_past_empty_line && row < length(lines) && lines[row].empty()) row++;
    if (needs_whole_length_below && row < length(lines) && length(lines[row]) < copy.end) return 0;
    for (int column = std::max(copy.start - 1, 0); column <= copy.end; column++) {
        const char below = cell(lines, row, column);
        if (below == ' ' || !rests_on(copy, column)) continue;
        if (below == '*' ? !!asterisks_hold_nothing : !!letters_hold_nothing) continue;
        const bool is_own = own_copy_holds_nothing && below != '*' &&
                            paragraph.copies[paragraph.owner[row][column]].word == copy.word;
        supports += !is_own;
    }
    return needs_every_column && supports < copy.end - copy.start ? 0 : supports;
}

// Falling

struct Fall {
    int copy;   // The copy that nothing holds up.
    int round;  // 1 if nothing ever did, 2 if a fall of round 1 took its last support, and so on.
};

static std::unordered_set<std::string> fell_earlier;

MISTAKE(logic, no_reset, "keeps the set of fallen words from one paragraph to the next");
MISTAKE(logic, object_as_set, "keeps the fallen words in a JavaScript object, which has `constructor` from the start");
MISTAKE(logic, last_line_stands, "checks only the lines that have a line under them");
MISTAKE(logic, starts_from_last_line, "starts falls from the last line alone");
MISTAKE(logic, first_line_unchecked, "never looks under the first line at the start");

static std::deque<Fall> first_falls(Paragraph& paragraph) {
    std::deque<Fall> falls;
    for (int index = 0; index < length(paragraph.copies); index++) {
        Copy& copy = paragraph.copies[index];
        copy.supports = count_supports(paragraph, copy);
        const bool is_last = copy.row + 1 == length(paragraph.lines);
        if (is_last ? !!last_line_stands : starts_from_last_line || (first_line_unchecked && copy.row == 0)) continue;
        const std::string& word = paragraph.words[copy.word].identity;
        const bool is_known = (no_reset && fell_earlier.count(word)) || (object_as_set && word == "constructor");
        if (copy.supports == 0 || is_known) falls.push_back({index, 1});
    }
    return falls;
}

MISTAKE(logic, first_line_not_rechecked, "tests row > 1 before it looks at the line above");
MISTAKE(logic, rechecks_one_word_above, "rechecks only the first word above a fallen one");
MISTAKE(logic, rechecks_above_ends, "rechecks only the words above a fallen word's first and last letters");
MISTAKE(logic, any_loss_topples, "drops a word when any one of its supports falls");
MISTAKE(logic, loses_one_per_word, "counts supports by letters, but takes off one for each fallen word");

// Blanks one copy, and adds the falls that follow from that.
static void wipe(Paragraph& paragraph, const Copy& gone, int round, std::deque<Fall>& falls) {
    int previous = -1;
    for (int at = gone.start; at < gone.end; at++) {
        char& letter = paragraph.lines[gone.row][at];
        if (letter == '*') continue;
        letter = ' ';
        if (gone.row <= !!first_line_not_rechecked || at >= length(paragraph.owner[gone.row - 1])) continue;
        const int index = paragraph.owner[gone.row - 1][at];
        if (index < 0 || letters_hold_nothing || !rests_on(paragraph.copies[index], at)) continue;
        if (rechecks_one_word_above && previous >= 0 && index != previous) continue;
        if (loses_one_per_word && index == previous) continue;
        previous = index;
        Copy& above = paragraph.copies[index];
        const bool is_loose = --above.supports == 0 || any_loss_topples || needs_every_column;
        const bool is_inside = above.start > gone.start && above.end < gone.end;
        if (is_loose && !(rechecks_above_ends && is_inside)) falls.push_back({index, round + 1});
    }
}

MISTAKE(logic, one_round, "does not go on after the first falls");
MISTAKE(logic, ten_rounds, "takes ten rounds of falls to be enough");
MISTAKE(logic, one_round_per_line, "takes as many rounds as there are lines to be enough");
MISTAKE(logic, held_copy_saves_word, "drops a word only when none of its copies is held up");
MISTAKE(logic, copies_stay, "wipes only the copy that is not held up");
MISTAKE(logic, lower_copies_stay, "wipes copies only from that line upwards");
MISTAKE(logic, copies_topple_nothing, "does not recheck the words above the other copies");
MISTAKE(logic, lower_copies_topple_nothing, "makes one pass from the last line to the first");
MISTAKE(logic, falls_twice, "takes a word's supports away again when a second copy comes loose");

static void collapse(Paragraph& paragraph) {
    const int rounds = one_round ? 1 : ten_rounds ? 10 : one_round_per_line ? length(paragraph.lines) : INT32_MAX;
    std::deque<Fall> falls = first_falls(paragraph), forgotten;
    std::vector<int> loose_copies(paragraph.words.size());
    for (; !falls.empty() && falls.front().round <= rounds; falls.pop_front()) {
        const Fall fall = falls.front();
        const Copy& loose = paragraph.copies[fall.copy];
        Word& word = paragraph.words[loose.word];
        const int turn = ++loose_copies[loose.word];
        if (copies_stay) wipe(paragraph, loose, fall.round, falls);
        if (copies_stay || (held_copy_saves_word && turn < length(word.copies))) continue;
        if (word.has_fallen && !(falls_twice && turn == 2)) continue;
        word.has_fallen = true;
        if (no_reset) fell_earlier.insert(word.identity);
        for (int index : word.copies) {
            const Copy& gone = paragraph.copies[index];
            if (lower_copies_stay && gone.row > loose.row) continue;
            const bool is_quiet = (copies_topple_nothing && gone.supports > 0) ||
                                  (lower_copies_topple_nothing && gone.row > loose.row);
            wipe(paragraph, gone, fall.round, is_quiet ? forgotten : falls);
        }
    }
}

MISTAKE(logic, wipes_inside_words, "replaces a fallen word inside longer words too");
MISTAKE(logic, wipes_starts_of_words, "matches a fallen word without a look at what follows it");
MISTAKE(logic, wipes_ends_of_words, "matches a fallen word without a look at what comes before it");

// Only fallen words of up to 3 letters are sought, so that these mistakes are not slow as well.
static void wipe_parts(Paragraph& paragraph) {
    std::unordered_set<std::string> fallen;
    for (const Word& word : paragraph.words) {
        if (word.has_fallen) fallen.insert(word.identity);
    }
    for (const Copy& copy : paragraph.copies) {
        std::string& line = paragraph.lines[copy.row];
        for (int start = copy.start; start < copy.end; start++) {
            for (int end = std::min(start + 3, copy.end); end > start; end--) {
                if ((wipes_starts_of_words && start > copy.start) || (wipes_ends_of_words && end < copy.end)) continue;
                if (fallen.count(line.substr(start, end - start))) std::fill(&line[start], &line[end], ' ');
            }
        }
    }
}

// Printing

MISTAKE(logic, last_asterisks_fall, "blanks the whole last line, asterisks included");
MISTAKE(logic, drops_blank_lines, "does not print a line that has nothing left");
MISTAKE(logic, drops_blank_last_lines, "strips blank lines from the end of a paragraph");
MISTAKE(logic, drops_blank_first_lines, "strips blank lines from the start of a paragraph");
MISTAKE(logic, empty_paragraph_gets_line, "joins the lines and adds a line end, even when there are none");
MISTAKE(logic, empty_paragraph_skipped, "prints no # for a paragraph with no lines");
MISTAKE(logic, mark_only_between, "prints no # after the last paragraph");

static void print(Lines lines, bool is_last) {
    const auto is_blank = [](const std::string& line) { return line.find_first_not_of(' ') == std::string::npos; };
    if (lines.empty() && empty_paragraph_skipped) return;
    if (lines.empty() && empty_paragraph_gets_line) lines.emplace_back();
    if (!lines.empty() && last_asterisks_fall) lines.back().clear();
    if (drops_blank_lines) lines.erase(std::remove_if(lines.begin(), lines.end(), is_blank), lines.end());
    if (drops_blank_first_lines) lines.erase(lines.begin(), std::find_if_not(lines.begin(), lines.end(), is_blank));
    while (drops_blank_last_lines && !lines.empty() && is_blank(lines.back())) lines.pop_back();
    for (const std::string& line : lines) std::cout << line << '\n';
    if (!(mark_only_between && is_last)) std::cout << "#\n";
}

static void leave_in_old_grid(const Lines& lines) {
    old_grid.resize(std::max(old_grid.size(), lines.size()));
    for (int row = 0; row < length(lines); row++) old_grid[row].replace(0, lines[row].size(), lines[row]);
}

int main(int argc, char** argv) {
    Mistake::choose(argc, argv);
    for (int left = read_count(); left > 0; left--) {
        Paragraph paragraph = find_words(read_paragraph());
        collapse(paragraph);
        if (wipes_inside_words || wipes_starts_of_words || wipes_ends_of_words) wipe_parts(paragraph);
        if (old_row_holds || old_line_tail_holds) leave_in_old_grid(paragraph.lines);
        print(std::move(paragraph.lines), left == 1);
    }
}
