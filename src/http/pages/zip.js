// Writes a zip archive, as a browser lets a page download only one file unasked.

/** Between a gzip file's header and its trailer, a CRC and a size, is what a zip entry holds. */
const GZIP = { header: 10, trailer: 8 };
const VERSION = 20;
const DEFLATED = 8;
const JANUARY_1980 = 0x21;

/** @type {(...numbers: number[]) => number[]} */
const shorts = (...numbers) => numbers.flatMap((number) => [number & 0xff, (number >>> 8) & 0xff]);

/** @type {(...numbers: number[]) => number[]} */
const longs = (...numbers) => numbers.flatMap((number) => shorts(number, number >>> 16));

/**
 * The fields that are 0 are flags, times, comments and attributes.
 * @param {{name: string, text: string}[]} files with ASCII names
 */
export async function zip(files) {
  const entries = [];
  const directory = [];
  for (const { name, text } of files) {
    const { data, crc, size } = await deflate(text);
    const header = [
      ...shorts(VERSION, 0, DEFLATED, 0, JANUARY_1980),
      ...crc,
      ...longs(data.length),
      ...size,
      ...shorts(name.length, 0),
    ];
    const offset = new Blob(entries).size;
    const record = [...shorts(VERSION), ...header, ...shorts(0, 0, 0), ...longs(0, offset)];
    entries.push("PK\x03\x04", new Uint8Array(header), name, data);
    directory.push("PK\x01\x02", new Uint8Array(record), name);
  }
  const end = [
    ...shorts(0, 0, files.length, files.length),
    ...longs(new Blob(directory).size, new Blob(entries).size),
    ...shorts(0),
  ];
  return new Blob([...entries, ...directory, "PK\x05\x06", new Uint8Array(end)]);
}

/** @param {string} text */
async function deflate(text) {
  const stream = new Blob([text]).stream().pipeThrough(new CompressionStream("gzip"));
  const gzip = new Uint8Array(await new Response(stream).arrayBuffer());
  const trailer = gzip.subarray(-GZIP.trailer);
  const data = gzip.subarray(GZIP.header, -GZIP.trailer);
  return { data, crc: trailer.subarray(0, 4), size: trailer.subarray(4) };
}
