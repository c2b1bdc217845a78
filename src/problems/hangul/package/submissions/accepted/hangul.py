#!/usr/bin/env python3
"""Each letter meets its group's first column in one run of ink, and a few pixels then tell which it is."""

import sys


def sound(rows: list[str], top: int, bottom: int, left: int) -> str:
    """The letter whose left edge has ink from row `top` to row `bottom`."""
    if bottom > top:
        if rows[bottom][left + 1] == "#":
            return "n"
        return "a" if rows[(top + bottom) // 2][left + 1] == "#" else "i"
    right = rows[top].index(".", left) - 1
    if right == left:
        return "i"
    if rows[top + 1][right] == "#":
        return "eo" if rows[top - 1][right] == "#" else "g"
    return "o" if rows[top - 1][(left + right) // 2] == "#" else "u"


def read_word(rows: list[str]) -> str:
    pixels, width = "".join(rows), len(rows[0])
    sounds = []
    in_group = False
    for left in range(width):
        column = pixels[left::width]
        top = column.find("#")
        starts_group = top >= 0 and not in_group
        in_group = top >= 0
        while starts_group and top >= 0:
            end = column.index(".", top)
            sounds.append(sound(rows, top, end - 1, left))
            top = column.find("#", end)
    return "".join(sounds)


while height := int(sys.stdin.readline().split()[0]):
    sys.stdout.write(read_word([sys.stdin.readline().rstrip() for _ in range(height)]) + "\n")
