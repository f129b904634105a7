// Lines against a number, each named at its end.
/* global COLOUR, Canvas, Frame, LINE_HEIGHT, formatValue, logScale, makeScale, textWidth, wrap */
/* exported drawLines */
'use strict';

/** @typedef {{x: number, value: number, text: string, interval?: number[], bound?: boolean}} Dot */

/**
 * @typedef {object} Line
 * @property {string} label
 * @property {number} style
 * @property {Dot[]} [points]
 * @property {number[]} [cost] In place of points: a preparation's time, and a search's.
 * @property {boolean} [bound] Whether that cost is only a lower bound.
 * @property {boolean} [minor] Whether it is drawn only if the filter names it.
 */

/**
 * @typedef {object} Lines
 * @property {'lines'} kind
 * @property {string} title
 * @property {Unit} unit
 * @property {string} across
 * @property {Line[]} lines
 * @property {{x: number, label: string}[]} marks
 * @property {number} [most] The number of queries up to which costs are drawn.
 */

const LINE_COLOURS = [
  COLOUR.accent, COLOUR.loss, COLOUR.green, COLOUR.purple,
  COLOUR.amber, COLOUR.ink, COLOUR.violet, COLOUR.muted,
];

/**
 * A line keeps its colour from chart to chart, unless one of a lower style has taken it.
 * @param {Line[]} lines
 */
function coloursOf(lines) {
  /** @type {string[]} */
  let free = [];
  return new Map([...lines].sort((a, b) => a.style - b.style).map((line) => {
    if (!free.length) free = [...LINE_COLOURS];
    return [line, free.splice(Math.max(free.indexOf(LINE_COLOURS[line.style]), 0), 1)[0]];
  }));
}

/**
 * @param {Line} line
 * @param {number} most
 * @returns {Dot[]}
 */
function costPoints({cost: [prepare, search] = [], bound}, most) {
  const decades = Array.from({length: Math.ceil(Math.log10(most))}, (_, power) => 10 ** power);
  const counts = [1, ...decades.flatMap((decade) => [2, 3, 5, 10].map((times) => times * decade))];
  return counts.map((x) => {
    const value = prepare + x * search;
    return {x, value, bound, text: (bound ? '≥' : '') + formatValue(value, 'time')};
  });
}

/**
 * @param {Lines} chart
 * @param {number} width
 * @returns {Drawing}
 */
function drawLines({lines, unit, across, marks, most = 1}, width) {
  const canvas = new Canvas(width);
  const curves = Array.from(coloursOf(lines), ([line, colour]) =>
    ({...line, colour, points: line.points || costPoints(line, most)}));
  for (const curve of curves) if (curve.bound) curve.label += ', at least';
  const dots = curves.flatMap((curve) => curve.points);
  const room = Math.min(Math.max(...curves.map(({label}) => textWidth(label))), 0.3 * width);
  const rows = curves.flatMap(({label}) => wrap(label, room)).length;
  const up = logScale(dots.flatMap((dot) => [dot.value, ...(dot.interval || [])]), 1.3);
  const frame = new Frame(canvas, up, unit, Math.max(224, 1.6 * rows * LINE_HEIGHT), room + 12);
  const xs = Array.from(new Set(dots.map((dot) => dot.x))).sort((a, b) => a - b);
  const [min, max] = [xs[0], xs[xs.length - 1]];
  const along = makeScale(min, max > min ? max : 2 * min + 1, min > 0 && max >= 8 * min);
  const at = (/** @type {number} */ x) => frame.x(along.share(x));
  const height = frame.counts(along, xs.length <= 6 ? xs : along.ticks, across);
  frame.mark(marks.map(({x, label}) => ({x: at(x), label})));

  const ends = curves.map((curve) => {
    const {x, value} = curve.points[curve.points.length - 1];
    return {...curve, x: at(x), y: frame.y(value)};
  }).sort((a, b) => a.y - b.y);
  const stops = ends.flatMap(({label, colour, points, cost}) => {
    const places = points.map((dot) => [at(dot.x), frame.y(dot.value)]);
    return points.map((dot, index) => {
      const [x, y] = places[index];
      if (index + 1 < points.length) {
        const dashes = dot.bound || points[index + 1].bound ? '2 4' : 'none';
        const look = {'stroke-width': 2, 'stroke-dasharray': dashes};
        canvas.line(places.slice(index, index + 2), colour, look);
      }
      if (dot.interval) canvas.line(dot.interval.map((end) => [x, frame.y(end)]), colour);
      const fill = dot.bound ? COLOUR.card : colour;
      if (!cost) canvas.add('circle', {cx: x, cy: y, r: 3.5, stroke: colour, fill});
      return {x, y, cells: [label, `${across} ${dot.x.toLocaleString('en')}`, dot.text]};
    });
  });
  frame.name(ends, room);
  return {canvas, height, head: ['Name', 'At', 'Value'], stops};
}
