// Number formats, scales, and the frame that charts of lines share.
/* global COLOUR, HALO, LINE_HEIGHT, spaced, textWidth, wrap */
/* exported formatValue, makeScale, logScale, Frame */
'use strict';

/** @typedef {'time' | 'bytes' | 'factor' | 'count'} Unit */

/**
 * `share` maps a value to 0 at the axis's start and 1 at its end.
 * @typedef {{share: (value: number) => number, ticks: number[], log: boolean}} Scale
 */

/** @type {Record<Unit, string[]>} */
const SUFFIXES = {
  time: [' ns', ' µs', ' ms', ' s'],
  bytes: [' B', ' kB', ' MB', ' GB'],
  factor: ['×'],
  count: ['', 'k', 'M', 'G'],
};

/**
 * @param {number} value
 * @param {Unit} unit
 */
function formatValue(value, unit) {
  const suffixes = SUFFIXES[unit];
  let step = 0;
  while (step + 1 < suffixes.length && Math.abs(value) >= 1000 ** (step + 1)) step += 1;
  const scaled = value / 1000 ** step;
  // A count is shortened only if it is round: 4,096 stays as it is.
  const exact = unit === 'count' && step > 0 && Number(scaled.toPrecision(2)) !== scaled;
  const [whole, ...fraction] = `${exact ? Math.round(value) : +scaled.toPrecision(4)}`.split('.');
  const digits = [whole.replace(/\B(?=(\d{3})+$)/g, ','), ...fraction].join('.');
  return digits + (exact ? '' : suffixes[step]);
}

/**
 * A scale with few, round ticks.
 * @param {number} min
 * @param {number} max
 * @param {boolean} log
 * @returns {Scale}
 */
function makeScale(min, max, log) {
  const bend = log ? Math.log : Number;
  const share = (/** @type {number} */ at) => (bend(at) - bend(min)) / (bend(max) - bend(min));
  const ticks = [];
  const decades = Math.log10(max / min);
  if (log && decades > 0.7) {
    for (let power = Math.floor(Math.log10(min)); power <= Math.log10(max); power += 1) {
      ticks.push(...(decades > 1.9 ? [1] : [1, 2, 5]).map((times) => Number(`${times}e${power}`)));
    }
  } else {
    const power = 10 ** Math.floor(Math.log10((max - min) / 5));
    const step = power * ([1, 2, 5].find((times) => (max - min) / (times * power) <= 6) || 10);
    for (let count = 0; count <= 7; count += 1) ticks.push((Math.floor(min / step) + count) * step);
  }
  return {share, log, ticks: ticks.filter((tick) => tick >= min && tick <= max)};
}

/**
 * A log scale that holds the values, with a margin.
 * @param {number[]} values
 * @param {number} margin A factor.
 */
function logScale(values, margin) {
  return makeScale(Math.min(...values) / margin, Math.max(...values) * margin, true);
}

/** The plot's area, with its value axis drawn. */
class Frame {
  /**
   * @param {Canvas} canvas
   * @param {Scale} scale
   * @param {Unit} unit
   * @param {number} [height]
   * @param {number} [margin] The room to leave on the right.
   */
  constructor(canvas, scale, unit, height = 224, margin = 8) {
    this.canvas = canvas;
    this.scale = scale;
    const labels = scale.ticks.map((tick) => formatValue(tick, unit));
    this.left = 8 + Math.max(0, ...labels.map((label) => textWidth(label)));
    this.right = canvas.width - margin;
    this.top = 26;
    this.bottom = this.top + height;
    let free = Infinity;
    scale.ticks.forEach((tick, index) => {
      const y = this.y(tick);
      if (y > free) return;
      free = y - LINE_HEIGHT - 2;
      canvas.line([[this.left, y], [this.right, y]], COLOUR.rule);
      const look = {'text-anchor': 'end', fill: COLOUR.muted};
      canvas.text(labels[index], this.left - 6, y - 8, look);
    });
  }

  /** @param {number} share */
  x(share) {
    return this.left + 8 + share * (this.right - this.left - 16);
  }

  /** @param {number} value */
  y(value) {
    return this.bottom - this.scale.share(value) * (this.bottom - this.top);
  }

  /**
   * Labels the other axis, as far as there is room.
   * @param {{x: number, lines: string[]}[]} ticks
   */
  across(ticks) {
    const {canvas} = this;
    canvas.line([[this.left, this.bottom], [this.right, this.bottom]], COLOUR.muted);
    const labels = ticks.map((tick) => ({
      ...tick,
      at: tick.x,
      width: Math.max(...tick.lines.map((line) => textWidth(line))),
    }));
    for (const {at, x, lines} of spaced(labels, canvas.width)) {
      canvas.line([[at, this.bottom], [at, this.bottom + 5]], COLOUR.muted);
      lines.forEach((line, index) => {
        const look = {'text-anchor': 'middle', fill: COLOUR.muted};
        canvas.text(line, x, this.bottom + 9 + index * LINE_HEIGHT, look);
      });
    }
  }

  /**
   * Labels the other axis with counts and a caption, and returns where that ends.
   * @param {Scale} scale
   * @param {number[]} ticks
   * @param {string} caption
   */
  counts(scale, ticks, caption) {
    const label = (/** @type {number} */ tick) => [formatValue(tick, 'count')];
    this.across(ticks.map((tick) => ({x: this.x(scale.share(tick)), lines: label(tick)})));
    const text = caption + (scale.log ? ' (log scale)' : '');
    const centred = {'text-anchor': 'middle', fill: COLOUR.muted};
    return this.canvas.paragraph(text, this.x(0.5), this.bottom + 27, this.right, centred) + 4;
  }

  /**
   * Names points, each as near to it as the other points and names allow.
   * `sides` tells where a name may stand: 1 is on the right, and -1 on the left.
   * @param {{x: number, y: number, label: string, colour: string, sides?: number[]}[]} points
   * @param {number} room
   */
  name(points, room) {
    const {canvas} = this;
    const taken = points.map(({x, y}) => [x - 5, y - 5, x + 5, y + 5]);
    const shifts = Array.from({length: 160}, (_, i) => Math.ceil(i / 2) * (i % 2 ? 4 : -4));
    for (const {x, y, label, colour, sides = [1]} of points) {
      const lines = wrap(label, room);
      const width = Math.max(...lines.map((line) => textWidth(line)));
      const height = lines.length * LINE_HEIGHT;
      const boxes = shifts.flatMap((shift) => sides.map((side) => {
        const gap = Math.abs(shift) > 8 ? 18 : 10;
        const [left, top] = [side > 0 ? x + gap : x - gap - width, y + shift - height / 2];
        return [left, top, left + width, top + height];
      }));
      const box = boxes.find(([left, top, right, bottom]) =>
        left >= this.left && right <= canvas.width && top >= this.top - 8 && bottom <= this.bottom
        && taken.every(([l, t, r, b]) => right < l - 4 || r < left - 4 || bottom <= t || b <= top));
      if (!box) continue; // The readout still names it.
      taken.push(box);
      const end = [box[0] > x ? box[0] - 2 : box[2] + 2, box[1] + height / 2];
      if (Math.abs(end[1] - y) > 8) canvas.line([[x, y], end], colour, {'stroke-width': 0.6});
      canvas.paragraph(label, box[0], box[1], room, {fill: colour, ...HALO});
    }
  }

  /**
   * Draws vertical lines, and above them those labels that have room.
   * @param {{x: number, label: string}[]} marks
   */
  mark(marks) {
    const {canvas} = this;
    for (const {x} of marks) {
      canvas.line([[x, 18], [x, this.bottom]], COLOUR.muted, {'stroke-dasharray': '4 3'});
    }
    this.above(marks, COLOUR.ink);
  }

  /**
   * @param {{x: number, label: string}[]} marks
   * @param {string} fill
   */
  above(marks, fill) {
    const labels = marks.map((mark) => ({...mark, width: textWidth(mark.label)}));
    for (const {x, label} of spaced(labels, this.canvas.width)) {
      this.canvas.text(label, x, 0, {'text-anchor': 'middle', fill});
    }
  }
}
