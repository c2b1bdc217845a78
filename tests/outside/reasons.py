"""Checks a `first_difference` against the test and the output, with no help from the judge's solvers.

Every sentence that the judge can give has a check here, so a new one fails until it has one too.
"""

import re
from collections import defaultdict
from dataclasses import dataclass
from itertools import zip_longest


@dataclass
class WrongCase:
    """Each side's lines of the first case that is wrong, less what the judge ignores."""

    puzzle: list[str]
    answer: list[str]
    output: list[str]
    # Of the first difference, within the case and from 0.
    row: int
    column: int


@dataclass(frozen=True)
class Box:
    line: int
    column: int
    lines: int
    columns: int


def check(problem, test_input, answer, output, difference):
    answer_lines = tidy(answer)
    output_lines = tidy(output)
    line = first_unequal(answer_lines, output_lines, None)
    column = first_unequal(line_at(answer_lines, line), line_at(output_lines, line), " ")
    assert (difference["line"], difference["column"]) == (line + 1, column + 1)

    reason = difference["reason"]
    if reason.startswith("The output goes on after the whole answer"):
        assert line >= len(answer_lines)
        return
    place = difference["place"] and Box(**difference["place"])
    index = difference["case"] - 1
    if problem == "wipe":
        answers = paragraphs(answer_lines)
        row = line - sum(map(len, answers[:index]))
        assert 0 <= row < len(answers[index])
        puzzle = paragraphs(test_input.splitlines()[1:])[index][:-1]
        case = WrongCase(puzzle, answers[index], paragraphs(output_lines)[index], row, column)
    else:
        assert line == index
        case = WrongCase(images(test_input)[index], answer_lines[line:], output_lines[line:], 0, column)

    for phrase, is_undone in SLIPS.items():
        if phrase in reason:
            assert place is None and is_undone(case.answer, case.output)
            return
    check_reason = check_wipe if problem == "wipe" else check_hangul
    check_reason(case, reason, place)


def tidy(text):
    return [line.rstrip() for line in text.rstrip().split("\n")] if text.strip() else []


def line_at(lines, index):
    return lines[index] if index < len(lines) else ""


def first_unequal(left, right, padding):
    pairs = zip_longest(left, right, fillvalue=padding)
    return next((index for index, (one, other) in enumerate(pairs) if one != other), 0)


def filled(lines):
    return [line for line in lines if line]


def unindented(lines):
    return [line.lstrip() for line in lines]


def unlabelled(lines):
    return filled([re.sub(r".*[\d:]\W? ?", "", line) for line in lines])


def joined(lines):
    return re.sub("[ ,]", "", "".join(lines))


# Whether undoing each slip of form makes an output right.
SLIPS = {
    "has an empty line here that": lambda answer, output: (
        filled(output) == filled(answer) and len(output) > len(answer)
    ),
    "which the output leaves out": lambda answer, output: (
        filled(output) == filled(answer) and len(output) < len(answer)
    ),
    "wrong number of blanks": lambda answer, output: unindented(output) == unindented(answer),
    "a count or a heading": lambda answer, output: unlabelled(output) == filled(answer),
    "has a label": lambda answer, output: unlabelled(output) == filled(answer),
    "on one line": lambda answer, output: joined(output) == joined(answer) and len(output) < len(answer),
    "in capitals": lambda answer, output: output == [line.upper() for line in answer],
}


def paragraphs(lines):
    """Each with its `#`. What follows the last is one more."""
    found = [[]]
    for line in lines:
        found[-1].append(line)
        if line == "#":
            found.append([])
    return found


class Wall:
    """A paragraph's words, and the round in which each falls."""

    def __init__(self, lines):
        self.lines = lines
        self.spelling = {}
        self.copy_at = {}
        for line, text in enumerate(lines, 1):
            for word in re.finditer("[A-Za-z]+", text):
                copy = Box(line, word.start() + 1, 1, len(word[0]))
                self.spelling[copy] = word[0]
                self.copy_at |= {(line, column + 1): copy for column in range(*word.span())}
        self.rounds = self.collapse()

    def under(self, copy):
        """The words that a copy rests on, and `*` if it rests on one."""
        start = copy.column - 1
        below = line_at(self.lines, copy.line)[start : start + copy.columns]
        cells = [(copy.line + 1, copy.column + offset) for offset in range(copy.columns)]
        words = {self.spelling[self.copy_at[cell]] for cell in cells if cell in self.copy_at}
        return words | ({"*"} if "*" in below else set())

    def collapse(self):
        supports = {copy: self.under(copy) for copy in self.spelling}
        carried = defaultdict(list)
        for copy, words in supports.items():
            for word in words:
                carried[word].append(copy)
        rounds = {}
        loose = [copy for copy, words in supports.items() if not words]
        number = 0
        while loose:
            number += 1
            falling = {word for word in map(self.spelling.get, loose) if word not in rounds}
            loose = []
            for word in falling:
                rounds[word] = number
                for copy in carried[word]:
                    supports[copy].remove(word)
                    if not supports[copy]:
                        loose.append(copy)
        return rounds


def check_wipe(case, reason, place):
    if height := re.match(r"The paragraph has (\d+) lines?(.*)", reason):
        assert int(height[1]) == len(case.puzzle) and place is None
        check_wipe_height(case, height[2])
        return
    assert f"line {place.line}, column {place.column} of the paragraph" in reason
    given = case.puzzle[case.row][case.column : case.column + 1]
    cell = Box(case.row + 1, case.column + 1, 1, 1)
    if reason.startswith("There is nothing at"):
        assert place == cell and given.strip() == ""
    elif reason.startswith("An asterisk never falls"):
        assert place == cell and given == "*"
    else:
        check_wipe_word(case, reason, place)


def check_wipe_height(case, claim):
    if "belongs here" in claim:
        assert case.row == len(case.puzzle)
    elif "the output ends without that" in claim:
        assert "#" not in case.output
    else:
        printed = re.search(r"the output has (?:only (\d+)|none of them)\.", claim)
        assert int(printed[1] or 0) == len(case.output) - 1 < len(case.puzzle)


def check_wipe_word(case, reason, place):
    wall = Wall(case.puzzle)
    misprinted = wall.copy_at[case.row + 1, case.column + 1]
    word = wall.spelling[misprinted]
    quoted, claim = re.fullmatch(r'The word "(\w+)…?" (.*)', reason).groups()
    assert wall.spelling[place] == word and word.startswith(quoted)
    under = wall.under(place)
    if fall := re.match(r"falls in round (\d+), when (it|another copy of it) (has nothing|loses its)", claim):
        last_support_falls = max((wall.rounds[support] for support in under), default=0)
        assert int(fall[1]) == wall.rounds[word] == last_support_falls + 1
        assert (fall[2] == "it") == (place == misprinted)
        assert (fall[3] == "has nothing") == (not under)
        return
    assert word not in wall.rounds and place == misprinted
    if claim.endswith("rests on an asterisk."):
        assert "*" in under
    elif claim.endswith("rests on a word that stays."):
        assert any(support != "*" and support not in wall.rounds for support in under)
    else:
        assert claim.endswith("must be printed exactly, in its own case.")


def images(test_input):
    return [rows.split() for rows in re.split(r"\d+ \d+\n", test_input)[1:]]


def letters(image):
    """The box of each blot of ink, in reading order."""
    ink = {(y, x) for y, row in enumerate(image, 1) for x, pixel in enumerate(row, 1) if pixel == "#"}
    boxes = []
    while ink:
        blot = [ink.pop()]
        for y, x in blot:
            touching = ink & {(y - 1, x), (y + 1, x), (y, x - 1), (y, x + 1)}
            ink -= touching
            blot.extend(touching)
        rows, columns = map(set, zip(*blot, strict=True))
        boxes.append(Box(min(rows), min(columns), len(rows), len(columns)))
    return sorted(boxes, key=lambda box: (box.column, box.line))


def check_hangul(case, reason, place):
    sounds = re.findall("eo|.", case.answer[0])
    printed = line_at(case.output, 0)
    if wrong := re.match(r"Letter (\d+) is ", reason):
        number = int(wrong[1])
        assert printed.startswith("".join(sounds[: number - 1]))
        assert not printed.startswith("".join(sounds[:number]))
    else:
        number = int(re.match(r"The word ends after (\d+) letter", reason)[1])
        assert number == len(sounds) and printed.startswith(case.answer[0])
    assert place == letters(case.puzzle)[number - 1]
    assert re.search(rf"in rows? {place.line}\b.* and columns? {place.column}\b", reason)
    assert reason.endswith(f'which sounds "{sounds[number - 1]}".')
