// Counts the held-up columns of each word. Uses readline, arrays of characters and a console.log for each line.
const readline = require("readline");

function solve(lines) {
  const grid = lines.map((line) => line.split(""));
  const owner = lines.map((line) => new Array(line.length).fill(null));
  const copies = new Map();
  const falling = [];
  for (const [row, line] of lines.entries()) {
    const below = lines[row + 1] ?? "";
    for (const match of line.matchAll(/[a-zA-Z]+/g)) {
      const word = { text: match[0], row, start: match.index, held: 0 };
      for (let c = word.start; c < word.start + word.text.length; c++) {
        owner[row][c] = word;
        if (c < below.length && below[c] !== " ") word.held++;
      }
      if (!copies.has(word.text)) copies.set(word.text, []);
      copies.get(word.text).push(word);
      if (word.held === 0) falling.push(word.text);
    }
  }
  const gone = new Set();
  for (const text of falling) {
    if (gone.has(text)) continue;
    gone.add(text);
    for (const { row, start } of copies.get(text)) {
      for (let c = start; c < start + text.length; c++) {
        grid[row][c] = " ";
        const above = owner[row - 1]?.[c];
        if (!above) continue;
        above.held--;
        if (above.held === 0) falling.push(above.text);
      }
    }
  }
  for (const row of grid) console.log(row.join(""));
  console.log("#");
}

const input = [];
readline
  .createInterface({ input: process.stdin })
  .on("line", (line) => input.push(line))
  .on("close", () => {
    let lines = [];
    for (const line of input.slice(1)) {
      if (line === "#") {
        solve(lines);
        lines = [];
      } else {
        lines.push(line);
      }
    }
  });
