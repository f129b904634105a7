// Strategies as points: states a query against time a state, with an arrow from each parent.
/* global COLOUR, Canvas, Frame, formatValue, logScale */
/* exported drawScatter */
'use strict';

/** @typedef {Dot & {states: string, label: string, parent: string, best: boolean}} Point */

/** @typedef {{kind: 'scatter', title: string, points: Point[]}} Scatter */

/**
 * @param {Scatter} chart
 * @param {number} width
 * @returns {Drawing}
 */
function drawScatter({points}, width) {
  const canvas = new Canvas(width);
  const {accent, ink, muted, usual} = COLOUR;
  const [xs, ys] = [points.map(({x}) => x), points.map(({value}) => value)];
  const [wide, tall] = [Math.max(2, (Math.max(...xs) / Math.min(...xs)) ** 0.33), 1.6];
  const along = logScale(xs, wide);
  const frame = new Frame(canvas, logScale(ys, tall), 'time', Math.max(224, 25 * points.length));
  const height = frame.counts(along, along.ticks, 'states a query');
  const place = (/** @type {number} */ x, /** @type {number} */ value) =>
    [frame.x(along.share(x)), frame.y(value)];

  const [left, right] = [Math.min(...xs) / wide, Math.max(...xs) * wide];
  const [low, high] = [Math.min(...ys) / tall, Math.max(...ys) * tall];
  const diagonals = logScale([left * low, right * high], 1).ticks.flatMap((time) => {
    const ends = [Math.max(left, time / high), Math.min(right, time / low)];
    canvas.line(ends.map((x) => place(x, time / x)), usual, {'stroke-dasharray': '1 4'});
    const label = `${formatValue(time, 'time')} a query`;
    return ends[0] > left ? [{x: place(ends[0], high)[0], label}] : [];
  });
  frame.above(diagonals, muted);

  const placed = points.map((point) => {
    const [x, y] = place(point.x, point.value);
    // Names go outwards, clear of the arrows.
    const sides = x < frame.x(0.5) ? [-1, 1] : [1, -1];
    return {...point, x, y, sides, colour: point.best ? accent : ink};
  });
  for (const {x, y, parent} of placed) {
    const from = placed.find(({label}) => label === parent);
    const length = from ? Math.hypot(x - from.x, y - from.y) : 0;
    if (!from || length < 14) continue;
    const [dx, dy] = [(x - from.x) / length, (y - from.y) / length];
    const back = (/** @type {number} */ by, aside = 0) =>
      [x - by * dx - aside * dy, y - by * dy + aside * dx];
    canvas.line([[from.x, from.y], back(6)], usual);
    canvas.line([back(13, 3.5), back(5), back(13, -3.5)], 'none', {fill: usual});
  }
  for (const {x, y, colour} of placed) canvas.add('circle', {cx: x, cy: y, r: 4, fill: colour});
  frame.name([...placed].sort((a, b) => a.y - b.y), 0.45 * width);
  const stops = placed.map(({x, y, label, states, text}) =>
    ({x, y, cells: [label, `${states} states`, `${text} a state`]}));
  return {canvas, height, head: ['Name', 'A query', 'Time'], stops};
}
