// Transposes the image to cut it at blank columns, and each group again to cut it at blank rows.
const tokens = require("fs").readFileSync(0, "utf8").trim().split(/\s+/);

const transpose = (rows) => [...rows[0]].map((_, c) => rows.map((row) => row[c]).join(""));

function pieces(rows) {
  const found = [[]];
  for (const row of rows) {
    if (row.includes("#")) found.at(-1).push(row);
    else found.push([]);
  }
  return found.filter((piece) => piece.length > 0);
}

function sound(rows) {
  const width = Math.max(...rows.map((row) => row.lastIndexOf("#") + 1));
  if (width === 1) return "i";
  const level = rows.findIndex((row) => row.startsWith("#".repeat(width)));
  const upright = rows[level === 0 ? 1 : 0].indexOf("#");
  if (level === 0) return upright === width - 1 ? "g" : "u";
  if (level === rows.length - 1) return upright === 0 ? "n" : "o";
  return upright === 0 ? "a" : "eo";
}

for (let next = 0; tokens[next] !== "0";) {
  const rows = Number(tokens[next]);
  const image = tokens.slice(next + 2, next + 2 + rows);
  next += rows + 2;
  const letters = pieces(transpose(image)).flatMap((group) => pieces(transpose(group)));
  console.log(letters.map(sound).join(""));
}
