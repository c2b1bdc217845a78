"""Floods each letter by recursion, column by column, and counts the ink on each side of its box."""

import sys

sys.setrecursionlimit(100_000)


def flood(image: list[list[str]], r: int, c: int, pixels: list[tuple[int, int]]) -> None:
    if not (0 <= r < len(image) and 0 <= c < len(image[0])) or image[r][c] != "#":
        return
    image[r][c] = "."
    pixels.append((r, c))
    for dr, dc in [(1, 0), (-1, 0), (0, 1), (0, -1)]:
        flood(image, r + dr, c + dc, pixels)


def sound(pixels: list[tuple[int, int]]) -> str:
    rows, columns = [r for r, _ in pixels], [c for _, c in pixels]
    if min(columns) == max(columns):
        return "i"
    top, bottom = rows.count(min(rows)) > 1, rows.count(max(rows)) > 1
    left, right = columns.count(min(columns)) > 1, columns.count(max(columns)) > 1
    if top:
        return "g" if right else "u"
    if bottom:
        return "n" if left else "o"
    return "a" if left else "eo"


while True:
    height, width = map(int, input().split())
    if height == 0:
        break
    image = [list(input()) for _ in range(height)]
    for c in range(width):
        for r in range(height):
            if image[r][c] == "#":
                pixels: list[tuple[int, int]] = []
                flood(image, r, c, pixels)
                print(sound(pixels), end="")
    print()
