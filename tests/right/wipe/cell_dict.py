"""Keeps each cell in a dict under (row, column), and each word as an object with sets of neighbours."""

import re
import sys
from dataclasses import dataclass, field


@dataclass(eq=False)
class Token:
    text: str
    below: set["Token"] = field(default_factory=set)
    above: set["Token"] = field(default_factory=set)


def solve(lines: list[str]) -> list[str]:
    cells = {}
    copies: dict[str, list[Token]] = {}
    for r, line in enumerate(lines):
        for match in re.finditer(r"[a-zA-Z]+|\*", line):
            token = Token(match.group())
            for c in range(match.start(), match.end()):
                cells[r, c] = token
            if token.text != "*":
                copies.setdefault(token.text, []).append(token)
    for (r, c), token in cells.items():
        if token.text != "*" and (r + 1, c) in cells:
            token.below.add(cells[r + 1, c])
            cells[r + 1, c].above.add(token)

    gone = {text for text, tokens in copies.items() if any(not token.below for token in tokens)}
    stack = list(gone)
    while stack:
        for token in copies[stack.pop()]:
            for above in token.above:
                above.below.remove(token)
                if not above.below and above.text not in gone:
                    gone.add(above.text)
                    stack.append(above.text)
    return [re.sub("[a-zA-Z]+", lambda m: " " * len(m[0]) if m[0] in gone else m[0], line) for line in lines]


def main() -> None:
    lines: list[str] = []
    for line in sys.stdin.read().splitlines()[1:]:
        if line == "#":
            for left in solve(lines):
                print(left)
            print("#")
            lines = []
        else:
            lines.append(line)


main()
