#!/usr/bin/env python3
"""Takes letters out of a set of inked pixels, eight neighbours at a time, and finds strokes by counting."""

import sys
from collections import Counter
from itertools import product

Pixel = tuple[int, int]


def take_letter(ink: set[Pixel]) -> set[Pixel]:
    stack = [ink.pop()]
    letter = set(stack)
    while stack:
        r, c = stack.pop()
        for dr, dc in product((-1, 0, 1), repeat=2):
            if (pixel := (r + dr, c + dc)) in ink:
                ink.remove(pixel)
                letter.add(pixel)
                stack.append(pixel)
    return letter


def read(letter: set[Pixel]) -> tuple[int, int, str]:
    rows = Counter(r for r, _ in letter)
    columns = Counter(c for _, c in letter)
    level, upright = rows.most_common(1)[0][0], columns.most_common(1)[0][0]
    if len(columns) == 1:
        sound = "i"
    elif level == min(rows):
        sound = "g" if upright == max(columns) else "u"
    elif level == max(rows):
        sound = "n" if upright == min(columns) else "o"
    else:
        sound = "a" if upright == min(columns) else "eo"
    return min(columns), min(rows), sound


def main() -> None:
    tokens = iter(sys.stdin.read().split())
    while rows := int(next(tokens)):
        next(tokens)
        ink = {(r, c) for r in range(rows) for c, pixel in enumerate(next(tokens)) if pixel == "#"}
        letters = []
        while ink:
            letters.append(read(take_letter(ink)))
        print("".join(sound for _, _, sound in sorted(letters)))


main()
