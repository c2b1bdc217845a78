#!/usr/bin/env python3
"""Counts the held-up columns of each word. Uses input, print, lists of characters and a dict of lists."""

from collections import defaultdict, deque

for _ in range(int(input())):
    grid = []
    while (line := input()) != "#":
        grid.append(list(line))

    words: list[tuple[str, int, int]] = []
    held = []
    copies = defaultdict(list)
    owner = [[-1] * len(row) for row in grid]
    for r, row in enumerate(grid):
        c = 0
        while c < len(row):
            if not row[c].isalpha():
                c += 1
                continue
            start, count = c, 0
            while c < len(row) and row[c].isalpha():
                owner[r][c] = len(words)
                if r + 1 < len(grid) and c < len(grid[r + 1]) and grid[r + 1][c] != " ":
                    count += 1
                c += 1
            text = "".join(row[start:c])
            copies[text].append(len(words))
            words.append((text, r, start))
            held.append(count)

    queue = deque(words[i][0] for i in range(len(words)) if held[i] == 0)
    gone = set()
    while queue:
        text = queue.popleft()
        if text in gone:
            continue
        gone.add(text)
        for i in copies[text]:
            _text, r, start = words[i]
            for c in range(start, start + len(text)):
                grid[r][c] = " "
                if r > 0 and c < len(owner[r - 1]) and owner[r - 1][c] >= 0:
                    above = owner[r - 1][c]
                    held[above] -= 1
                    if held[above] == 0:
                        queue.append(words[above][0])

    for row in grid:
        print("".join(row))
    print("#")
