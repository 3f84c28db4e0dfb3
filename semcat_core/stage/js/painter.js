// The few things that a picture is made of, drawn on a canvas. svg.js writes the same as SVG.

/**
 * @typedef {{fill?: string, stroke?: string, width?: number, alpha?: number, dash?: number[]}} Style
 * @typedef {{size: number, colour: string, bold?: boolean, halo?: string, alpha?: number,
 *   align?: "left" | "center" | "right"}} TextStyle
 * @typedef {Pick<CanvasPath, "moveTo" | "lineTo" | "quadraticCurveTo" | "closePath">} Pen
 * @typedef {object} Painter
 * @property {(x: number, y: number, radius: number, style: Style) => void} circle
 * @property {(x: number, y: number, width: number, height: number, corner: number, style: Style) => void} box
 * @property {(trace: (pen: Pen) => void, style: Style) => void} path
 * @property {(text: string, x: number, y: number, style: TextStyle) => void} text y is its middle
 * @property {(text: string, style: {size: number, bold?: boolean}) => number} measure
 * @property {(x: number, y: number, width: number, height: number, draw: () => void) => void} within
 */

const MOST_CACHED = 4000;

/** @implements {Painter} */
export class CanvasPainter {
  /** Outlined text is slow to draw, so each label is drawn once. @type {Map<string, HTMLCanvasElement>} */
  #sprites = new Map();
  /** @type {Map<string, number>} */
  #widths = new Map();
  #ratio = 1;
  #family = "sans-serif";

  /** @param {HTMLCanvasElement} canvas */
  constructor(canvas, readsBack = false) {
    this.canvas = canvas;
    this.context = /** @type {CanvasRenderingContext2D} */ (
      canvas.getContext("2d", { willReadFrequently: readsBack })
    );
  }

  /**
   * Start a blank picture of this size in CSS pixels.
   * @param {number} width
   * @param {number} height
   * @param {string} family
   */
  begin(width, height, family, ratio = window.devicePixelRatio) {
    const { canvas, context } = this;
    if (ratio !== this.#ratio || family !== this.#family || this.#widths.size > MOST_CACHED) {
      this.#sprites.clear();
      this.#widths.clear();
    }
    [this.#ratio, this.#family] = [ratio, family];
    const [across, down] = [Math.round(width * ratio), Math.round(height * ratio)];
    if (canvas.width !== across || canvas.height !== down)
      [canvas.width, canvas.height] = [across, down];
    context.setTransform(ratio, 0, 0, ratio, 0, 0);
    context.clearRect(0, 0, width + 1, height + 1);
    context.lineCap = context.lineJoin = "round";
  }

  /** @type {Painter["circle"]} */
  circle(x, y, radius, style) {
    this.context.beginPath();
    this.context.arc(x, y, Math.max(radius, 0), 0, 2 * Math.PI);
    this.#finish(style);
  }

  /** @type {Painter["box"]} */
  box(x, y, width, height, corner, style) {
    const { context } = this;
    if (!corner && style.fill && !style.stroke) {
      context.globalAlpha = style.alpha ?? 1;
      context.fillStyle = style.fill;
      context.fillRect(x, y, width, height);
      return;
    }
    context.beginPath();
    context.roundRect(x, y, width, height, corner);
    this.#finish(style);
  }

  /** @type {Painter["path"]} */
  path(trace, style) {
    this.context.beginPath();
    trace(this.context);
    this.#finish(style);
  }

  /** @type {Painter["text"]} */
  text(text, x, y, style) {
    const { context } = this;
    const width = this.measure(text, style);
    const left = x - width * { left: 0, center: 0.5, right: 1 }[style.align ?? "left"];
    const sprite = this.#sprite(text, width, style);
    const [across, down] = [sprite.width / this.#ratio, sprite.height / this.#ratio];
    /** @param {number} value */
    const onPixel = (value) => Math.round(value * this.#ratio) / this.#ratio;
    context.globalAlpha = style.alpha ?? 1;
    context.drawImage(sprite, onPixel(left - 3), onPixel(y - down / 2), across, down);
  }

  /** @type {Painter["measure"]} */
  measure(text, style) {
    const key = `${style.size} ${style.bold} ${text}`;
    let width = this.#widths.get(key);
    if (width === undefined) {
      this.context.font = this.#font(style);
      width = this.context.measureText(text).width;
      this.#widths.set(key, width);
    }
    return width;
  }

  /** @type {Painter["within"]} */
  within(x, y, width, height, draw) {
    const { context } = this;
    context.save();
    context.translate(x, y);
    context.beginPath();
    context.rect(0, 0, width, height);
    context.clip();
    draw();
    context.restore();
  }

  /** @param {{size: number, bold?: boolean}} style */
  #font({ size, bold }) {
    return `${bold ? 600 : 400} ${size}px ${this.#family}`;
  }

  /** @type {(text: string, width: number, style: TextStyle) => HTMLCanvasElement} */
  #sprite(text, width, style) {
    const key = `${style.size} ${style.bold} ${style.colour} ${style.halo} ${text}`;
    let sprite = this.#sprites.get(key);
    if (sprite) return sprite;
    sprite = document.createElement("canvas");
    sprite.width = Math.ceil((width + 6) * this.#ratio);
    sprite.height = 2 * Math.ceil((style.size * 0.65 + 2) * this.#ratio);
    const context = /** @type {CanvasRenderingContext2D} */ (sprite.getContext("2d"));
    const baseline = Math.round(sprite.height / 2 / this.#ratio + style.size * 0.33);
    context.scale(this.#ratio, this.#ratio);
    context.font = this.#font(style);
    if (style.halo) {
      Object.assign(context, { strokeStyle: style.halo, lineWidth: 3.5, lineJoin: "round" });
      context.strokeText(text, 3, baseline);
    }
    context.fillStyle = style.colour;
    context.fillText(text, 3, baseline);
    this.#sprites.set(key, sprite);
    return sprite;
  }

  /** @param {Style} style */
  #finish({ fill, stroke, width = 1, alpha = 1, dash }) {
    const { context } = this;
    context.globalAlpha = alpha;
    if (fill) {
      context.fillStyle = fill;
      context.fill();
    }
    if (stroke) {
      context.strokeStyle = stroke;
      context.lineWidth = width;
      if (dash) context.setLineDash(dash);
      context.stroke();
      if (dash) context.setLineDash([]);
    }
  }
}

/**
 * A text cut to a width, with an ellipsis if need be.
 * @param {Painter} painter
 * @param {string} text
 * @param {{size: number, bold?: boolean}} style
 * @param {number} room
 */
export function fitted(painter, text, style, room) {
  let [letters, shown] = [[...text], text];
  while (letters.length > 1 && painter.measure(shown, style) > room) {
    const share = Math.min(room / painter.measure(shown, style), 0.97);
    letters = letters.slice(0, Math.max(Math.floor(letters.length * share), 1));
    shown = `${letters.join("")}…`;
  }
  return shown;
}
