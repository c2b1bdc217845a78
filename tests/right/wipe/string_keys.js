// Keeps each cell in a Map under the key "row,column", and each word's supports in a Set.
const input = require("fs").readFileSync(0, "utf8").split("\n");
const output = [];
let next = 1;
for (let left = Number(input[0]); left > 0; left--) {
  const lines = input.slice(next, input.indexOf("#", next));
  next += lines.length + 1;

  const cells = new Map();
  const copies = new Map();
  const falling = [];
  for (let row = lines.length - 1; row >= 0; row--) {
    for (const match of lines[row].matchAll(/[a-zA-Z]+|\*/g)) {
      const token = { text: match[0], below: new Set(), above: new Set() };
      for (let c = match.index; c < match.index + token.text.length; c++) {
        cells.set(`${row},${c}`, token);
        const support = cells.get(`${row + 1},${c}`);
        if (support && token.text !== "*") {
          token.below.add(support);
          support.above.add(token);
        }
      }
      if (token.text === "*") continue;
      if (!copies.has(token.text)) copies.set(token.text, []);
      copies.get(token.text).push(token);
      if (token.below.size === 0) falling.push(token.text);
    }
  }
  const gone = new Set();
  while (falling.length > 0) {
    const text = falling.pop();
    if (gone.has(text)) continue;
    gone.add(text);
    for (const token of copies.get(text)) {
      for (const above of token.above) {
        above.below.delete(token);
        if (above.below.size === 0) falling.push(above.text);
      }
    }
  }
  for (const line of lines) {
    output.push(
      line.replace(/[a-zA-Z]+/g, (word) => (gone.has(word) ? " ".repeat(word.length) : word)),
    );
  }
  output.push("#");
}
console.log(output.join("\n"));
