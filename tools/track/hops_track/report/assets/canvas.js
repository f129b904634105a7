// An SVG drawing, with text that is measured so that no two labels overprint.
/* exported Canvas, COLOUR, HALO, STYLE, markup, textWidth, wrap, spaced, LINE_HEIGHT */
'use strict';

/** @typedef {Record<string, string | number>} Attributes */

/**
 * A value that the arrow keys and the pointer can reach: a row of the chart's table.
 * @typedef {{x: number, y: number, cells: string[]}} Stop
 */

/** @typedef {{canvas: Canvas, height: number, head: string[], stops: Stop[]}} Drawing */

const FONT = 'system-ui, "Liberation Sans", sans-serif';
const FONT_SIZE = 13;
const LINE_HEIGHT = 16;

/** Light and dark. The hues follow Okabe and Ito's, which colour-blind readers tell apart. */
const PALETTE = {
  page: ['#f5f6f8', '#11151a'],
  card: ['#ffffff', '#1b2129'],
  ink: ['#1a1f26', '#e8ecf1'],
  muted: ['#56606c', '#a3aebb'],
  rule: ['#dde1e6', '#323b46'],
  usual: ['#8fa3b5', '#64788b'],
  accent: ['#0072b2', '#56b4e9'],
  loss: ['#c74f00', '#f07f2a'],
  green: ['#007f5c', '#1fbf90'],
  purple: ['#ad4a82', '#dd8fba'],
  amber: ['#946f00', '#e6c229'],
  violet: ['#6248d0', '#a99bff'],
};

/** Drawings hold the light colours, so that any viewer shows them; STYLE turns them dark. */
const COLOUR = /** @type {Record<keyof PALETTE, string>} */ (
  Object.fromEntries(Object.entries(PALETTE).map(([name, [light]]) => [name, light]))
);

/** Keeps a label readable where lines cross it. */
const HALO = {stroke: COLOUR.card, 'stroke-width': 4, 'paint-order': 'stroke'};

const STYLE = Object.entries(PALETTE).map(([name, [light, dark]]) =>
  `:root{--${name}:${light}}@media (prefers-color-scheme:dark){:root{--${name}:${dark}}` +
  `[fill="${light}"]{fill:${dark}}[stroke="${light}"]{stroke:${dark}}}`).join('\n');

const ruler = typeof document === 'object' && document.createElement('canvas').getContext('2d');

/**
 * Outside a browser the reader's font is not known, so this allows for the widest usual one.
 * @param {string} text
 * @param {boolean} [bold]
 */
function textWidth(text, bold = false) {
  if (!ruler) return text.length * (bold ? 8.3 : 7.2);
  const font = `${bold ? 'bold ' : ''}${FONT_SIZE}px ${FONT}`;
  if (ruler.font !== font) ruler.font = font;
  return ruler.measureText(text).width;
}

/**
 * Lines that fit a width. Nothing is cut off, since names often differ at their ends.
 * @param {string} text
 * @param {number} width
 * @param {boolean} [bold]
 */
function wrap(text, width, bold = false) {
  const fits = (/** @type {string} */ line) => textWidth(line.trimEnd(), bold) <= width;
  if (text && fits(text)) return [text];
  /** @type {string[]} */
  const words = text.match(/[^ /_]+[ /_]*|[ /_]+/g) || [];
  /** @type {string[]} */
  const lines = [];
  for (const piece of words.flatMap((word) => (fits(word) ? [word] : Array.from(word)))) {
    if (lines.length && fits(lines[lines.length - 1] + piece)) lines[lines.length - 1] += piece;
    else lines.push(piece);
  }
  return lines;
}

/**
 * Those labels that have room, the earlier first, each kept between 0 and `right`.
 * @template {{x: number, width: number}} Label
 * @param {Label[]} labels
 * @param {number} right
 */
function spaced(labels, right) {
  /** @type {Label[]} */
  const kept = [];
  for (const label of labels) {
    const x = Math.max(label.width / 2, Math.min(label.x, right - label.width / 2));
    const apart = (/** @type {Label} */ other) =>
      Math.abs(x - other.x) >= (label.width + other.width) / 2 + 10;
    if (label.width <= right && kept.every(apart)) kept.push({...label, x});
  }
  return kept;
}

/**
 * Numbers are rounded, so that a picture is the same on every machine.
 * @param {string | number} value
 */
function markup(value) {
  if (typeof value === 'number') return `${Math.round(100 * value) / 100}`;
  return value.replace(/[&<>"]/g, (sign) => `&#${sign.charCodeAt(0)};`);
}

class Canvas {
  /** @param {number} width */
  constructor(width) {
    this.width = width;
    this.parts = '';
  }

  /** @param {number} height */
  svg(height) {
    const [across, down] = [this.width, Math.ceil(height)];
    return `<svg xmlns="http://www.w3.org/2000/svg" width="${across}" height="${down}"` +
      ` viewBox="0 0 ${across} ${down}" font-family='${FONT}' font-size="${FONT_SIZE}">\n` +
      `${this.parts}</svg>\n`;
  }

  /**
   * @param {string} tag
   * @param {Attributes} attributes
   * @param {string} [inside] Markup, not text.
   */
  add(tag, attributes, inside = '') {
    const pairs = Object.entries(attributes).map(([name, value]) => ` ${name}="${markup(value)}"`);
    this.parts += `<${tag}${pairs.join('')}>${inside}</${tag}>\n`;
  }

  /**
   * Draws a shape whose outline is relative to a place.
   * @param {number[]} place
   * @param {string} outline
   * @param {Attributes} attributes
   */
  shape(place, outline, attributes) {
    this.add('path', {d: `M${place.map(markup)}${outline}`, ...attributes});
  }

  /**
   * Draws text in as many lines as it needs, and returns where it ends.
   * @param {string} text
   * @param {number} x
   * @param {number} top
   * @param {number} room
   * @param {Attributes} [attributes]
   */
  paragraph(text, x, top, room, attributes = {}) {
    const lines = wrap(text, room, attributes['font-weight'] === 'bold');
    lines.forEach((line, index) => this.text(line, x, top + index * LINE_HEIGHT, attributes));
    return top + lines.length * LINE_HEIGHT;
  }

  /**
   * @param {string} text
   * @param {number} x
   * @param {number} top
   * @param {Attributes} [attributes]
   */
  text(text, x, top, attributes = {}) {
    this.add('text', {x, y: top + 12, fill: COLOUR.ink, ...attributes}, markup(text));
  }

  /**
   * @param {number[][]} points
   * @param {string} stroke
   * @param {Attributes} [attributes]
   */
  line(points, stroke, attributes = {}) {
    const text = points.map(([x, y]) => `${x.toFixed(1)},${y.toFixed(1)}`).join(' ');
    this.add('polyline', {points: text, fill: 'none', stroke, ...attributes});
  }

  /**
   * Draws a legend, and returns where it ends.
   * @param {{label: string, draw: (x: number, y: number) => void}[]} keys
   * @param {number} top
   */
  legend(keys, top) {
    let [x, y, bottom] = [0, top, top];
    for (const {label, draw} of keys) {
      const width = 32 + textWidth(label);
      if (x > 0 && x + width > this.width) [x, y] = [0, bottom];
      draw(x + 13, y + 8);
      bottom = this.paragraph(label, x + 32, y, this.width - 32) + 3;
      x += width + 16;
    }
    return bottom;
  }
}
