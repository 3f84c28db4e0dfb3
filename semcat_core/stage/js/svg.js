// A painter that writes SVG.
/** @import { Painter, Style } from "./painter.js" */

/** Text as XML must have it. @param {string} text */
export const escaped = (text) =>
  text
    .replace(/[<>&"]/g, (sign) => `&#${sign.charCodeAt(0)};`)
    .replace(/[\p{Cc}\p{Cs}\ufffe\uffff]/gu, " ");

/** @param {number[]} values */
const brief = (...values) => values.map((value) => +value.toFixed(2)).join(" ");

/** @param {Style} style */
function attributes({ fill = "none", stroke, width = 1, alpha = 1, dash }) {
  const parts = [`fill="${escaped(fill)}"`];
  if (stroke) parts.push(`stroke="${escaped(stroke)}" stroke-width="${brief(width)}"`);
  if (dash) parts.push(`stroke-dasharray="${brief(...dash)}"`);
  if (alpha < 1) parts.push(`opacity="${brief(alpha)}"`);
  return parts.join(" ");
}

/** @implements {Painter} */
export class SvgPainter {
  /** @type {string[]} */
  #parts = [];

  /** @param {Painter["measure"]} measure */
  constructor(measure) {
    this.measure = measure;
  }

  /** @type {Painter["circle"]} */
  circle(x, y, radius, style) {
    const place = `cx="${brief(x)}" cy="${brief(y)}" r="${brief(Math.max(radius, 0))}"`;
    this.#parts.push(`<circle ${place} ${attributes(style)}/>`);
  }

  /** @type {Painter["box"]} */
  box(x, y, width, height, corner, style) {
    const size = `width="${brief(width)}" height="${brief(height)}" rx="${brief(corner)}"`;
    this.#parts.push(`<rect x="${brief(x)}" y="${brief(y)}" ${size} ${attributes(style)}/>`);
  }

  /** @type {Painter["path"]} */
  path(trace, style) {
    /** @type {string[]} */
    const steps = [];
    trace({
      moveTo: (...point) => steps.push(`M${brief(...point)}`),
      lineTo: (...point) => steps.push(`L${brief(...point)}`),
      quadraticCurveTo: (...points) => steps.push(`Q${brief(...points)}`),
      closePath: () => steps.push("Z"),
    });
    if (steps.length) this.#parts.push(`<path d="${steps.join("")}" ${attributes(style)}/>`);
  }

  /** @type {Painter["text"]} */
  text(text, x, y, { size, colour, bold, halo, alpha, align = "left" }) {
    const anchor = { left: "start", center: "middle", right: "end" }[align];
    const place = `x="${brief(x)}" y="${brief(y + size * 0.33)}" text-anchor="${anchor}"`;
    const font = `font-size="${brief(size)}" font-weight="${bold ? 600 : 400}"`;
    const look = attributes({ fill: colour, stroke: halo, width: 3, alpha });
    this.#parts.push(`<text ${place} ${font} ${look} paint-order="stroke">${escaped(text)}</text>`);
  }

  /** @type {Painter["within"]} */
  within(x, y, width, height, draw) {
    const size = `width="${brief(width)}" height="${brief(height)}"`;
    this.#parts.push(`<svg x="${brief(x)}" y="${brief(y)}" ${size}>`);
    draw();
    this.#parts.push("</svg>");
  }

  /** The file. @type {(width: number, height: number, family: string) => string} */
  finish(width, height, family) {
    const size = `width="${width}" height="${height}" viewBox="0 0 ${width} ${height}"`;
    const look = `font-family="${escaped(family)}" stroke-linecap="round" stroke-linejoin="round"`;
    return `<svg xmlns="http://www.w3.org/2000/svg" ${size} ${look}>\n${this.#parts.join("\n")}\n</svg>\n`;
  }
}
