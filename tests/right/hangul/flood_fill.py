"""Floods each letter with a queue and a grid of seen pixels, and names it by the corners of its box."""

from collections import deque

SOUNDS = {"##.#": "g", "#.##": "n", "#.#.": "a", ".#.#": "eo", "..##": "o", "##..": "u", "####": "i"}

while True:
    rows, columns = map(int, input().split())
    if rows == 0:
        break
    image = [input() for _ in range(rows)]
    seen = [[False] * columns for _ in range(rows)]
    letters = []
    for r in range(rows):
        for c in range(columns):
            if image[r][c] != "#" or seen[r][c]:
                continue
            seen[r][c] = True
            queue = deque([(r, c)])
            pixels = []
            while queue:
                y, x = queue.popleft()
                pixels.append((y, x))
                for dy, dx in ((1, 0), (-1, 0), (0, 1), (0, -1)):
                    ny, nx = y + dy, x + dx
                    if 0 <= ny < rows and 0 <= nx < columns and image[ny][nx] == "#" and not seen[ny][nx]:
                        seen[ny][nx] = True
                        queue.append((ny, nx))
            top, bottom = min(y for y, _ in pixels), max(y for y, _ in pixels)
            left, right = min(x for _, x in pixels), max(x for _, x in pixels)
            corners = image[top][left] + image[top][right] + image[bottom][left] + image[bottom][right]
            letters.append((left, top, SOUNDS[corners]))
    print("".join(sound for _, _, sound in sorted(letters)))
