// Writes a zip archive, as a browser lets a page download only one file unasked.

/** Of a gzip file: its header, and its trailer of a CRC and a size. Between them is what a zip holds. */
const GZIP = { header: 10, trailer: 8 };
const [VERSION, DEFLATED, JANUARY_1980] = [20, 8, 0x21];

/** @type {(bytes: number, ...numbers: number[]) => number[]} */
const littleEndian = (bytes, ...numbers) =>
  numbers.flatMap((number) =>
    Array.from({ length: bytes }, (_, at) => (number >>> (8 * at)) & 255),
  );

/**
 * @param {{name: string, text: string}[]} files with ASCII names
 * @returns {Promise<Blob>}
 */
export async function zip(files) {
  /** @type {[BlobPart[], BlobPart[]]} */
  const [entries, directory] = [[], []];
  for (const { name, text } of files) {
    const gzip = new Uint8Array(
      await new Response(
        new Blob([text]).stream().pipeThrough(new CompressionStream("gzip")),
      ).arrayBuffer(),
    );
    const [data, crc, size] = [
      gzip.subarray(GZIP.header, -GZIP.trailer),
      gzip.subarray(-GZIP.trailer, -4),
      gzip.subarray(-4),
    ];
    const shared = [
      ...littleEndian(2, VERSION, 0, DEFLATED, 0, JANUARY_1980),
      ...crc,
      ...littleEndian(4, data.length),
      ...size,
      ...littleEndian(2, name.length, 0),
    ];
    const offset = new Blob(entries).size;
    entries.push("PK\x03\x04", new Uint8Array(shared), name, data);
    directory.push(
      "PK\x01\x02",
      new Uint8Array([
        ...littleEndian(2, VERSION),
        ...shared,
        ...littleEndian(2, 0, 0, 0),
        ...littleEndian(4, 0, offset),
      ]),
      name,
    );
  }
  const end = [
    ...littleEndian(2, 0, 0, files.length, files.length),
    ...littleEndian(4, new Blob(directory).size, new Blob(entries).size),
    0,
    0,
  ];
  return new Blob([...entries, ...directory, "PK\x05\x06", new Uint8Array(end)]);
}
