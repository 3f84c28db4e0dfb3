// Writes an animated GIF (GIF89a). A frame holds only the pixels that differ from the one before.

const TRANSPARENT = 255;
const MOST_CODES = 4096;

/** A colour's cell in a grid of 64 × 64 × 64. @type {(pixels: Uint8ClampedArray, at: number) => number} */
const cellOf = (pixels, at) =>
  ((pixels[at] >> 2) << 12) | ((pixels[at + 1] >> 2) << 6) | (pixels[at + 2] >> 2);

/**
 * Up to 255 colours for some RGBA pictures. Each in turn is the one that is worst served so far,
 * for how common it is.
 * @param {Uint8ClampedArray[]} samples
 */
export function paletteFor(samples) {
  /** @type {Map<number, {colour: number[], count: number, distance: number}>} */
  const cells = new Map();
  for (const pixels of samples) {
    for (let at = 0; at < pixels.length; at += 4) {
      const cell = cells.get(cellOf(pixels, at));
      if (cell) cell.count++;
      else
        cells.set(cellOf(pixels, at), {
          colour: [...pixels.subarray(at, at + 3)],
          count: 1,
          distance: 1e6,
        });
    }
  }
  const all = [...cells.values()];
  const palette = [];
  while (palette.length < Math.min(TRANSPARENT, all.length)) {
    const { colour } = all.reduce((a, b) => (b.count * b.distance > a.count * a.distance ? b : a));
    palette.push(colour);
    for (const cell of all)
      cell.distance = Math.min(cell.distance, squaredDistance(cell.colour, colour));
  }
  return palette;
}

/** @type {(a: ArrayLike<number>, b: ArrayLike<number>) => number} */
const squaredDistance = (a, b) => (a[0] - b[0]) ** 2 + (a[1] - b[1]) ** 2 + (a[2] - b[2]) ** 2;

/** @param {number} value */
const twoBytes = (value) => [value & 255, value >> 8];

/** @param {string} text */
const ascii = (text) => [...text].map((letter) => letter.charCodeAt(0));

export class GifWriter {
  /** @type {Uint8Array<ArrayBuffer>[]} */
  #parts = [];
  /** The palette's entry for each cell of colour, once it is known. */
  #entries = new Uint8Array(1 << 18).fill(TRANSPARENT);

  /**
   * @param {number} width
   * @param {number} height
   * @param {number[][]} palette
   */
  constructor(width, height, palette) {
    this.size = [...twoBytes(width), ...twoBytes(height)];
    this.palette = palette;
    this.shown = new Uint8Array(width * height).fill(TRANSPARENT);
    const table = Array.from({ length: 256 }, (_, n) => palette[n] ?? [0, 0, 0]).flat();
    const loopForever = [0x21, 0xff, 11, ...ascii("NETSCAPE2.0"), 3, 1, 0, 0, 0];
    this.#parts.push(
      Uint8Array.from([...ascii("GIF89a"), ...this.size, 0xf7, 0, 0, ...table, ...loopForever]),
    );
  }

  /** @type {(pixels: Uint8ClampedArray, milliseconds: number) => void} */
  add(pixels, milliseconds) {
    const { shown, palette } = this;
    const changes = new Uint8Array(shown.length);
    for (let n = 0; n < shown.length; n++) {
      const cell = cellOf(pixels, 4 * n);
      if (this.#entries[cell] === TRANSPARENT) {
        const own = pixels.subarray(4 * n, 4 * n + 3);
        const distances = palette.map((colour) => squaredDistance(colour, own));
        this.#entries[cell] = distances.indexOf(Math.min(...distances));
      }
      const entry = this.#entries[cell];
      changes[n] = entry === shown[n] ? TRANSPARENT : entry;
      shown[n] = entry;
    }
    const keepWithTransparency = [
      0x21,
      0xf9,
      4,
      0b101,
      ...twoBytes(Math.round(milliseconds / 10)),
      TRANSPARENT,
      0,
    ];
    this.#parts.push(
      Uint8Array.from([...keepWithTransparency, 0x2c, 0, 0, 0, 0, ...this.size, 0, 8]),
      inBlocks(compressed(changes)),
    );
  }

  finish() {
    return new Blob([...this.#parts, Uint8Array.of(0x3b)], { type: "image/gif" });
  }
}

/** LZW, with codes of 9 to 12 bits. @param {Uint8Array} entries */
function compressed(entries) {
  const [CLEAR, END] = [256, 257];
  const codes = new Uint16Array(MOST_CODES * 256); // by the code of a string and its next entry
  const bytes = new Uint8Array(2 * entries.length + 16);
  let [length, bits, pending, width, next] = [0, 0, 0, 9, END + 1];
  /** @param {number} code */
  const write = (code) => {
    pending |= code << bits;
    for (bits += width; bits >= 8; bits -= 8, pending >>= 8) bytes[length++] = pending;
  };
  write(CLEAR);
  let prefix = entries[0];
  for (let n = 1; n < entries.length; n++) {
    const key = (prefix << 8) | entries[n];
    if (codes[key]) {
      prefix = codes[key];
      continue;
    }
    write(prefix);
    prefix = entries[n];
    if (next === MOST_CODES) {
      write(CLEAR);
      codes.fill(0);
      [width, next] = [9, END + 1];
    } else {
      if (next >= 1 << width) width++;
      codes[key] = next++;
    }
  }
  write(prefix);
  if (next >= 1 << width && width < 12) width++;
  write(END);
  if (bits) bytes[length++] = pending;
  return bytes.subarray(0, length);
}

/** Blocks of up to 255 bytes, each after its length, and then an empty one. @param {Uint8Array} bytes */
function inBlocks(bytes) {
  const blocks = new Uint8Array(bytes.length + Math.ceil(bytes.length / 255) + 1);
  for (let from = 0, to = 0; from < bytes.length; from += 255, to += 256) {
    const block = bytes.subarray(from, from + 255);
    blocks[to] = block.length;
    blocks.set(block, to + 1);
  }
  return blocks;
}
