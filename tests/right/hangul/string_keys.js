// Floods each letter into a Set of "row,column" keys. Uses readline, and a console.log for each image.
const readline = require("readline");

function read(image, seen, row, left) {
  const pixels = [];
  const queue = [[row, left]];
  while (queue.length > 0) {
    const [r, c] = queue.shift();
    if (image[r][c] !== "#" || seen.has(`${r},${c}`)) continue;
    seen.add(`${r},${c}`);
    pixels.push([r, c]);
    queue.push([r + 1, c], [r - 1, c], [r, c + 1], [r, c - 1]);
  }
  const top = Math.min(...pixels.map(([r]) => r));
  const bottom = Math.max(...pixels.map(([r]) => r));
  const right = Math.max(...pixels.map(([, c]) => c));
  const corners = image[top][left] + image[top][right] + image[bottom][left] + image[bottom][right];
  return {
    "##.#": "g",
    "#.##": "n",
    "#.#.": "a",
    ".#.#": "eo",
    "..##": "o",
    "##..": "u",
    "####": "i",
  }[corners];
}

const lines = [];
readline
  .createInterface({ input: process.stdin })
  .on("line", (line) => lines.push(line))
  .on("close", () => {
    for (let next = 0; lines[next] !== "0 0";) {
      const [rows, columns] = lines[next].split(" ").map(Number);
      const image = lines.slice(next + 1, next + 1 + rows).map((line) => line.split(""));
      next += rows + 1;
      const seen = new Set();
      let word = "";
      for (let c = 0; c < columns; c++) {
        for (let r = 0; r < rows; r++) {
          if (image[r][c] === "#" && !seen.has(`${r},${c}`)) word += read(image, seen, r, c);
        }
      }
      console.log(word);
    }
  });
