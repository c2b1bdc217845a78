"""Finds the words above a fallen one by binary search, and recurses on a fall."""

import re
import sys
from bisect import bisect_right
from collections import defaultdict

sys.setrecursionlimit(1_000_000)


def solve(lines: list[str]) -> None:
    spans = [[match.span() for match in re.finditer("[a-zA-Z]+", line)] for line in lines]
    ends = [[end for _, end in row] for row in spans]
    grid = [list(line) for line in lines]
    held = {}
    copies = defaultdict(list)
    for r, row in enumerate(spans):
        below = lines[r + 1] if r + 1 < len(lines) else ""
        for start, end in row:
            held[r, start] = sum(1 for char in below[start:end] if char != " ")
            copies[lines[r][start:end]].append((r, start, end))

    def fall(text: str) -> None:
        for r, start, end in copies.pop(text, []):
            grid[r][start:end] = " " * len(text)
            if r == 0:
                continue
            for i in range(bisect_right(ends[r - 1], start), len(ends[r - 1])):
                left, right = spans[r - 1][i]
                if left >= end:
                    break
                held[r - 1, left] -= min(end, right) - max(start, left)
                if held[r - 1, left] == 0:
                    fall(lines[r - 1][left:right])

    for r, row in enumerate(spans):
        for start, end in row:
            if held[r, start] == 0:
                fall(lines[r][start:end])
    for left_over in grid:
        print("".join(left_over).rstrip())
    print("#")


for _ in range(int(input())):
    solve(list(iter(input, "#")))
