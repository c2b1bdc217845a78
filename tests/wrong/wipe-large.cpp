// Wipe, with the mistakes that only a large input shows. See mistakes.h.
#include <algorithm>
#include <cstdint>
#include <cstring>
#include <set>
#include <unordered_map>

#include "mistakes.h"

using Lines = std::vector<std::string>;

static const std::int64_t MEMORY_LIMIT = 128 << 20;

// Reading

MISTAKE(size, line_buffer_1000, "cuts a line at 1,000 characters");
MISTAKE(size, line_buffer_65536, "cuts a line at 65,536 characters");
MISTAKE(size, line_buffer_exact, "has 100,000 bytes for a line and its terminator");
MISTAKE(size, lines_2000, "has an array of 2,000 lines");
MISTAKE(size, lines_exact, "has an array of 5,000 lines, and reads the # into it too");
MISTAKE(size, lines_never_reset, "stores every paragraph in one array of 9,000 lines");
MISTAKE(size, input_buffer_short, "reads the input into 399,000 bytes");
MISTAKE(size, paragraph_buffer_short, "reads a paragraph into 399,000 bytes");
MISTAKE(size, padded_rectangle, "pads every line to the longest, and runs out of memory");
MISTAKE(slow, clears_widest, "clears a table as wide as the widest line for each line");

static Lines read_paragraph() {
    static int all_bytes = 0, all_lines = 0;
    Lines lines;
    std::int64_t width = 0, bytes = 0;
    for (std::string line; std::getline(std::cin, line) && line != "#"; all_lines++) {
        all_bytes += length(line) + 1;
        bytes += length(line) + 1;
        width = std::max<std::int64_t>(width, length(line));
        crash_if(line_buffer_exact && length(line) >= 100000);
        lines.push_back(line.substr(0, line_buffer_1000 ? 1000 : line_buffer_65536 ? 65536 : line.size()));
    }
    crash_if(lines_2000 && length(lines) > 2000);
    crash_if(lines_exact && length(lines) >= 5000);
    crash_if(lines_never_reset && all_lines > 9000);
    crash_if(input_buffer_short && all_bytes > 399000);
    crash_if(paragraph_buffer_short && bytes > 399000);
    crash_if(padded_rectangle && width * length(lines) > MEMORY_LIMIT);
    std::vector<std::int64_t> table(clears_widest ? width : 0);
    for (int row = 0; clears_widest && row < length(lines); row++) {
        std::fill(table.begin(), table.end(), 0);
        keep(table.data());
    }
    return lines;
}

// Words

MISTAKE(size, hash_mod_prime, "tells words apart by a hash modulo 1,000,000,007");
MISTAKE(size, hash_from_the_end, "tells words apart by a hash in rising powers of 61, modulo 1,000,000,009");
MISTAKE(size, hash_mod_mersenne, "tells words apart by a hash in base 257, modulo 2^61 - 1");
MISTAKE(size, hash_two_moduli, "tells words apart by a hash in base 911, modulo two primes");
MISTAKE(size, hash_32_bits, "tells words apart by their 32-bit FNV-1a hash");
MISTAKE(size, hash_fnv_64_bits, "tells words apart by their 64-bit FNV-1a hash");
MISTAKE(size, hash_of_the_library, "tells words apart by std::hash");
MISTAKE(size, hash_of_samples, "hashes a word's length and up to 128 of its letters, evenly spaced");
MISTAKE(size, hash_64_bits, "tells words apart by h * 131 + c modulo 2^64");
MISTAKE(size, word_buffer_255, "tells words apart by their first 255 letters");
MISTAKE(size, long_words_differ, "takes any two words of over 65,535 letters for different");
MISTAKE(size, word_buffer_10000, "copies a word into 10,000 bytes");

static std::string polynomial(const std::string& word, std::uint64_t base, __uint128_t modulus) {
    __uint128_t hash = 0;
    for (char c : word) hash = (hash * base + c) % modulus;
    return std::to_string(static_cast<std::uint64_t>(hash)) + ' ';
}

template <class Bits>
static std::string fnv_1a(const std::string& word, Bits hash, Bits prime) {
    for (char c : word) hash = (hash ^ c) * prime;
    return std::to_string(hash);
}

// Words with the same identity are copies of each other.
static std::string identity(const std::string& word) {
    crash_if(word_buffer_10000 && length(word) >= 10000);
    static int long_words = 0;
    if (long_words_differ && length(word) > 65535) return std::to_string(long_words++);
    if (word_buffer_255) return word.substr(0, 255);
    if (hash_mod_prime) return polynomial(word, 131, 1000000007);
    if (hash_from_the_end) return polynomial({word.rbegin(), word.rend()}, 61, 1000000009);
    if (hash_mod_mersenne) return polynomial(word, 257, (1ULL << 61) - 1);
    if (hash_two_moduli) return polynomial(word, 911, 1000000007) + polynomial(word, 911, 998244353);
    if (hash_64_bits) return polynomial(word, 131, static_cast<__uint128_t>(1) << 64);
    if (hash_32_bits) return fnv_1a<std::uint32_t>(word, 0x811c9dc5, 0x01000193);
    if (hash_fnv_64_bits) return fnv_1a<std::uint64_t>(word, 0xcbf29ce484222325, 0x100000001b3);
    if (hash_of_the_library) return std::to_string(std::hash<std::string>()(word));
    if (!hash_of_samples) return word;
    std::string samples = std::to_string(word.size());
    for (int at = 0; at < length(word); at += length(word) / 128 + 1) samples += word[at];
    return samples;
}

MISTAKE(slow, weak_bucket_hash, "picks a word's bucket by the sum of its letters");
MISTAKE(slow, searches_word_list, "finds a word's number by a search through all the words so far");
MISTAKE(size, distinct_words_exact, "numbers the different words from 1 in an array of 30,000");
MISTAKE(size, word_number_8_bits, "keeps a word's number in 8 bits");
MISTAKE(size, trie_nodes_100000, "has an array of 100,000 nodes for its trie of words");
MISTAKE(size, trie_nodes_390000, "has an array of 390,000 nodes for its trie of words");

class Dictionary {
  public:
    int number(const std::string& word) {
        if (searches_word_list) {
            const int found = static_cast<int>(std::find(list.begin(), list.end(), word) - list.begin());
            if (found == length(list)) list.push_back(word);
            return found;
        }
        const int found = numbers.insert({word, length(numbers)}).first->second;
        crash_if(distinct_words_exact && found + 1 >= 30000);
        return word_number_8_bits ? found & 0xff : found;
    }

    std::int64_t trie_nodes() const {
        Lines sorted(1);
        for (const auto& entry : numbers) sorted.push_back(entry.first);
        std::sort(sorted.begin(), sorted.end());
        std::int64_t nodes = 0;
        for (int at = 1; at < length(sorted); at++) {
            const std::string &before = sorted[at - 1], &word = sorted[at];
            nodes += word.end() - std::mismatch(before.begin(), before.end(), word.begin()).second;
        }
        return nodes;
    }

  private:
    struct Hash {
        std::size_t operator()(const std::string& word) const {
            if (!weak_bucket_hash) return std::hash<std::string>()(word);
            std::size_t sum = 0;
            for (char c : word) sum += c;
            return sum;
        }
    };

    std::unordered_map<std::string, int, Hash> numbers{1 << 18};
    Lines list;
};

struct Copy {
    int row, start, end, word;
    int supports;  // The letters and asterisks under it.
};

struct Paragraph {
    Lines lines;
    std::vector<Copy> copies;
    std::vector<std::vector<int>> copies_of;  // By word.
    std::vector<int> first_in_row;            // A row's copies run from here to the next row's.
};

MISTAKE(size, words_exact, "numbers the words from 1 in an array of 30,000");
MISTAKE(size, words_in_line_10000, "has an array of 10,000 words for a line");
MISTAKE(size, copies_10000, "remembers 10,000 copies of a word");
MISTAKE(size, copies_exact, "numbers a word's copies from 1 in an array of 30,000");
MISTAKE(size, tokens_100000, "has one array of 100,005 for the words and the asterisks");
MISTAKE(size, edge_per_letter_300000, "has an array of 300,005 pairs of a letter and what is under it");
MISTAKE(size, contacts_50000, "has an array of 50,000 pairs of a word and one that it rests on");
MISTAKE(size, column_16_bits, "keeps a word's column in 16 bits");
MISTAKE(size, row_8_bits, "keeps a word's row in a char");
MISTAKE(size, supports_8_bits, "counts a word's supports in 8 bits");
MISTAKE(size, supports_16_bits, "counts a word's supports in 16 bits");
MISTAKE(size, supports_near_ends, "looks under the first and the last 64 letters of a word alone");
MISTAKE(slow, strlen_in_loop, "calls strlen for each character of a line");
MISTAKE(slow, copies_line_per_word, "passes the line and the next by value for each word");

static int wrap(int supports) { return supports & (supports_8_bits ? 0xff : supports_16_bits ? 0xffff : -1); }

static int width(const std::string& line) {
    if (!strlen_in_loop) return length(line);
    keep(line.data());
    return static_cast<int>(std::strlen(line.c_str()));
}

static int count_asterisks(const Lines& lines) {
    std::ptrdiff_t count = 0;
    for (const std::string& line : lines) count += std::count(line.begin(), line.end(), '*');
    return static_cast<int>(count);
}

static Paragraph find_words(const Lines& lines) {
    Paragraph paragraph{lines, {}, {}, {0}};
    Dictionary dictionary;
    const std::string nothing;
    int contacts = 0;
    int supported_letters = 0;
    for (int row = 0; row < length(lines); row++) {
        const std::string &line = lines[row], &below = row + 1 < length(lines) ? lines[row + 1] : nothing;
        for (int at = 0; at < width(line); at++) {
            const int start = at;
            int supports = 0;
            for (; at < width(line) && line[at] >= 'A'; at++) supports += at < length(below) && below[at] != ' ';
            if (at == start) continue;
            if (supports_near_ends && below.find_first_not_of(' ', start) >= start + 64u &&
                below.find_last_not_of(' ', at - 1) + 64 < static_cast<std::size_t>(at)) {
                supports = 0;
            }
            for (int column = start; contacts_50000 && column < std::min(at, length(below)); column++) {
                contacts += below[column] >= 'A' && (column == start || below[column - 1] < 'A');
            }
            crash_if(contacts > 50000);
            supported_letters += supports;
            if (copies_line_per_word) keep((line + below).data());
            crash_if(row_8_bits && row > INT8_MAX);
            const int word = dictionary.number(identity(line.substr(start, at - start)));
            if (word == length(paragraph.copies_of)) paragraph.copies_of.emplace_back();
            std::vector<int>& copies = paragraph.copies_of[word];
            crash_if(copies_exact && length(copies) + 1 >= 30000);
            if (!(copies_10000 && length(copies) == 10000)) copies.push_back(length(paragraph.copies));
            paragraph.copies.push_back({row, start, at, word, wrap(supports)});
        }
        crash_if(words_in_line_10000 && length(paragraph.copies) - paragraph.first_in_row.back() > 10000);
        paragraph.first_in_row.push_back(length(paragraph.copies));
    }
    crash_if(words_exact && length(paragraph.copies) >= 30000);
    crash_if(trie_nodes_100000 && dictionary.trie_nodes() > 100000);
    crash_if(trie_nodes_390000 && dictionary.trie_nodes() > 390000);
    crash_if(edge_per_letter_300000 && supported_letters > 300005);
    crash_if(tokens_100000 && length(paragraph.copies) + count_asterisks(lines) > 100005);
    return paragraph;
}

// Falling

MISTAKE(size, words_above_10000, "remembers 10,000 of the words that rest on one");
MISTAKE(slow, searches_line_above, "goes through the line above from its start for each fallen copy");
MISTAKE(slow, rescans_line_above, "goes through the whole line above once for each fallen word");
MISTAKE(slow, rereads_supports, "looks under a word again, from its start, for each fall under it");

// Blanks one copy, and adds the words that come loose to `loose`.
static void wipe(Paragraph& paragraph, const Copy& gone, std::vector<int>& loose) {
    std::string& line = paragraph.lines[gone.row];
    const int start = column_16_bits ? static_cast<std::uint16_t>(gone.start) : gone.start;
    const bool was_wiped = line[gone.start] == ' ';
    std::fill_n(&line[start], gone.end - gone.start, ' ');
    if (was_wiped || gone.row == 0) return;
    const auto first = paragraph.copies.begin() + paragraph.first_in_row[gone.row - 1];
    const auto last = paragraph.copies.begin() + paragraph.first_in_row[gone.row];
    const auto is_before = [&](const Copy& copy) { return copy.end <= gone.start; };
    if (rescans_line_above && &gone == &paragraph.copies[paragraph.copies_of[gone.word][0]]) {
        for (auto copy = first; copy != last; ++copy) keep(&line[copy->start]);
    }
    auto above = searches_line_above ? std::find_if_not(first, last, is_before)
                                     : std::partition_point(first, last, is_before);
    for (int seen = 0; above != last && above->start < gone.end; ++above) {
        if (words_above_10000 && ++seen > 10000) break;
        const int lost = std::min(above->end, gone.end) - std::max(above->start, gone.start);
        above->supports = wrap(above->supports - lost);
        const bool is_held = rereads_supports
                                 ? line.find_first_not_of(' ', above->start) < static_cast<std::size_t>(above->end)
                                 : above->supports > 0;
        if (!is_held) loose.push_back(above->word);
    }
}

MISTAKE(time, wipes_each_copy_again, "wipes all of a word's copies again for each copy that comes loose");
MISTAKE(slow, searches_for_copies, "goes through the whole paragraph for each fallen word");
MISTAKE(slow, queue_shifts, "takes from the front of an array, and moves the rest up");
MISTAKE(size, queue_10000, "has room for 10,000 words that wait to fall");
MISTAKE(size, different_in_queue_20000, "queues each word once, and has room for 20,000");
MISTAKE(size, recursion_1000, "recurses for each fall, with Python's limit of 1,000 calls");
MISTAKE(size, recursion_25000, "recurses for each fall, on a stack that holds 25,000 calls");

static void collapse(Paragraph& paragraph) {
    std::vector<int> loose, depths;  // The depth is that at which a recursive program would wipe the word.
    std::vector<bool> has_fallen(paragraph.copies_of.size());
    for (const Copy& copy : paragraph.copies) {
        if (copy.supports == 0) loose.push_back(copy.word);
    }
    crash_if(different_in_queue_20000 && std::set<int>(loose.begin(), loose.end()).size() > 20000);
    std::reverse(loose.begin(), loose.end());
    for (int depth = 0; !loose.empty();) {
        depths.resize(loose.size(), depth + 1);
        depth = depths.back();
        depths.pop_back();
        crash_if(queue_10000 && length(loose) > 10000);
        const int word = queue_shifts ? loose.front() : loose.back();
        loose.erase(queue_shifts ? loose.begin() : loose.end() - 1);
        if (has_fallen[word] && !wipes_each_copy_again) continue;
        has_fallen[word] = true;
        crash_if((recursion_1000 && depth > 1000) || (recursion_25000 && depth > 25000));
        if (searches_for_copies) {
            for (const Copy& copy : paragraph.copies) {
                if (copy.word == word) wipe(paragraph, copy, loose);
            }
        } else {
            for (int index : paragraph.copies_of[word]) wipe(paragraph, paragraph.copies[index], loose);
        }
    }
}

MISTAKE(time, rescans_down, "looks under each word again, from the top, until nothing falls");
MISTAKE(time, rescans_up, "looks under each word again, from the bottom, until nothing falls");
MISTAKE(time, rescans_both_ways, "looks under each word again, up and down in turn, until nothing falls");
MISTAKE(slow, sweeps_down, "reads each word's count of supports again, from the top, until nothing falls");
MISTAKE(slow, sweeps_up, "reads each word's count of supports again, from the bottom, until nothing falls");
MISTAKE(slow, sweeps_both_ways, "reads each word's count of supports again, up and down in turn");
MISTAKE(size, sweeps_100_times, "takes 100 sweeps from the bottom to be enough");

static bool is_held(const Lines& lines, const Copy& copy) {
    if (copy.row + 1 == length(lines)) return false;
    const std::string& below = lines[copy.row + 1];
    for (int at = copy.start; at < copy.end && at < length(below); at++) {
        if (below[at] != ' ') return true;
    }
    return false;
}

// The way without a list of loose words. It tells whether anything fell.
static bool sweep(Paragraph& paragraph, bool is_upwards) {
    bool has_changed = false;
    const bool rescans = rescans_down || rescans_up || rescans_both_ways;
    std::vector<int> unused;
    for (int step = 0, count = length(paragraph.copies); step < count; step++) {
        const Copy& copy = paragraph.copies[is_upwards ? count - 1 - step : step];
        if (paragraph.lines[copy.row][copy.start] == ' ') continue;
        if (rescans ? is_held(paragraph.lines, copy) : copy.supports > 0) continue;
        for (int index : paragraph.copies_of[copy.word]) wipe(paragraph, paragraph.copies[index], unused);
        has_changed = true;
    }
    return has_changed;
}

static void collapse_by_sweeps(Paragraph& paragraph) {
    for (int round = 0; !(sweeps_100_times && round == 100); round++) {
        if (!sweep(paragraph, sweeps_both_ways || rescans_both_ways ? round % 2 == 0 : !sweeps_down && !rescans_down)) return;
    }
}

// From one paragraph to the next

MISTAKE(size, resets_10000_words, "marks fallen words by their number, and clears only the first 10,000 marks");
MISTAKE(size, resets_10000_copies, "marks wiped copies by their number, and clears only the first 10,000 marks");
MISTAKE(size, resets_150000_bytes, "marks wiped copies by their offset, and clears only the first 150,000 marks");

// Blanks the copies that an earlier paragraph left a mark on, and leaves this one's marks.
static void keep_old_marks(Paragraph& paragraph) {
    static std::vector<bool> marks(400000);
    const int cleared = resets_150000_bytes ? 150000 : 10000;
    std::fill_n(marks.begin(), cleared, false);
    std::vector<int> line_starts{0};
    for (const std::string& line : paragraph.lines) line_starts.push_back(line_starts.back() + length(line) + 1);
    for (int number = 0; number < length(paragraph.copies); number++) {
        const Copy& copy = paragraph.copies[number];
        int index = number;
        if (resets_10000_words) index = copy.word;
        if (resets_150000_bytes) index = line_starts[copy.row] + copy.start;
        std::string& line = paragraph.lines[copy.row];
        if (line[copy.start] == ' ') marks[index] = true;
        if (marks[index]) std::fill_n(&line[copy.start], copy.end - copy.start, ' ');
    }
}

// Printing

MISTAKE(slow, copies_output_per_line, "builds the output with output = output + line");
MISTAKE(size, output_buffer_short, "collects the output in 399,000 bytes");

int main(int argc, char** argv) {
    Mistake::choose(argc, argv);
    std::string count, output;
    std::getline(std::cin, count);
    for (int left = std::stoi(count); left > 0; left--) {
        Paragraph paragraph = find_words(read_paragraph());
        if (rescans_down || rescans_up || rescans_both_ways || sweeps_down || sweeps_up || sweeps_both_ways ||
            sweeps_100_times) {
            collapse_by_sweeps(paragraph);
        } else {
            collapse(paragraph);
        }
        if (resets_10000_words || resets_10000_copies || resets_150000_bytes) keep_old_marks(paragraph);
        for (const std::string& line : paragraph.lines) {
            if (copies_output_per_line) keep((output + line).data());
            output += line + '\n';
        }
        output += "#\n";
    }
    crash_if(output_buffer_short && length(output) > 399000);
    std::cout << output;
}
