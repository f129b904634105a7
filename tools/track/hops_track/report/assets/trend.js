// One measure of one benchmark, commit by commit.
/* global COLOUR, Canvas, Frame, HALO, formatValue, makeScale, spaced, textWidth */
/* exported drawTrend, slotsOf */
'use strict';

/** @typedef {[hash: string, date: string, subject: string]} Commit */

/**
 * A list of numbers holds one for each point, or one for all.
 * @typedef {object} Trend
 * @property {'trend'} kind
 * @property {string} title
 * @property {Unit} unit
 * @property {number[][]} spans Runs of consecutive commits: the first, and how many.
 * @property {number} exponent The power of ten that the numbers count in.
 * @property {number[]} values
 * @property {number[]} [lows]
 * @property {number[]} [highs]
 * @property {string} [band] What lies between those two.
 * @property {Record<number, string>} skipped Why a point is not analysed, by its index.
 * @property {{slot: number, label: string}[]} steps
 */

const MOST_MARKED_POINTS = 60;

/** @param {Trend} chart */
function slotsOf({spans}) {
  return spans.flatMap(([first, length]) => Array.from({length}, (_, index) => first + index));
}

/**
 * The values that the axis may have to hold: those near a level that two neighbours share.
 * @param {number[]} values
 */
function usualRange(values) {
  if (values.length < 5) return [-Infinity, Infinity];
  const levels = values.slice(2).map((_, i) => values.slice(i, i + 3).sort((a, b) => a - b)[1]);
  const [min, max] = [Math.min(...levels), Math.max(...levels)];
  const reach = 2 * Math.max(max - min, 0.1 * Math.abs(max));
  return [min - reach, max + reach];
}

/**
 * @param {Trend} chart
 * @param {number} width
 * @param {Commit[]} commits
 * @returns {Drawing}
 */
function drawTrend(chart, width, commits) {
  const {unit, skipped} = chart;
  const canvas = new Canvas(width);
  const slots = slotsOf(chart);
  const [values, lows, highs] = [chart.values, chart.lows, chart.highs].map((list = chart.values) =>
    slots.map((_, index) => (list[index] ?? list[0]) * 10 ** chart.exponent),
  );
  const [least, most] = usualRange(values);
  const held = [...values, ...lows, ...highs].filter((value) => value >= least && value <= most);
  const [min, max] = [Math.min, Math.max].map((pick) => held.reduce((a, b) => pick(a, b)));
  // A least span, so that a steady measure does not look like a wild one.
  const margin = Math.max(0.08 * (max - min), 0.03 * Math.abs(max)) || 1;
  const up = min > 0 && max > 20 * min
    ? makeScale(min / 1.3, max * 1.3, true)
    : makeScale(min < 0 ? min - margin : Math.max(min - margin, 0), max + margin, false);
  const frame = new Frame(canvas, up, unit);
  const [first, last] = [slots[0], slots[slots.length - 1]];
  const at = (/** @type {number} */ slot) =>
    frame.x(last > first ? (slot - first) / (last - first) : 0.5);

  // The commits that changed something have the first claim on the room.
  const spread = [0, 1, 0.5, 0.25, 0.75].map((share) => Math.round(first + share * (last - first)));
  frame.across(
    [...chart.steps.map((step) => step.slot), ...spread].map((slot) => ({
      x: at(slot),
      lines: [commits[slot][0].slice(0, 7), commits[slot][1]],
    })),
  );
  frame.mark(chart.steps.map(({slot, label}) => ({x: at(slot), label})));

  const {accent, loss, muted} = COLOUR;
  const heightOf = (/** @type {number} */ value) =>
    (value > most ? frame.top : value < least ? frame.bottom : frame.y(value));
  const analysed = slots.map((_, index) => index).filter((index) => !skipped[index]);
  const path = (/** @type {number[]} */ ys) => analysed.map((i) => [at(slots[i]), heightOf(ys[i])]);
  const shade = {fill: accent, 'fill-opacity': 0.2};
  if (chart.band) canvas.line([...path(lows), ...path(highs).reverse()], 'none', shade);
  canvas.line(path(values), accent, {'stroke-width': 1.5, 'stroke-linejoin': 'round'});

  /** @type {Record<string, (x: number, y: number) => void>} */
  const draw = {
    dot: (cx, cy) => canvas.add('circle', {cx, cy, r: 2.5, fill: accent}),
    cross: (x, y) => canvas.shape([x - 4, y - 4], 'l8,8m0,-8l-8,8', {stroke: muted}),
    beyond: (x, y) => canvas.shape([x, y - 5], 'l5,5l-5,5l-5,-5z', {fill: loss}),
    band: (x, y) => canvas.add('rect', {x: x - 12, y: y - 5, width: 24, height: 10, ...shade}),
    step: (x, y) => canvas.line([[x, y - 7], [x, y + 7]], muted, {'stroke-dasharray': '4 3'}),
  };
  const beyond = (/** @type {number} */ value) => value < least || value > most;
  const stops = slots.map((slot, index) => {
    const [x, y] = [at(slot), heightOf(values[index])];
    if (skipped[index]) draw.cross(x, y);
    else if (beyond(values[index])) draw.beyond(x, y);
    else if (slots.length <= MOST_MARKED_POINTS) draw.dot(x, y);
    return {
      x,
      y,
      // Formatting a thousand numbers is slow, and most are never read.
      get cells() {
        const [hash, date, subject] = commits[slot];
        const [value, low, high] = [values, lows, highs].map((ys) => formatValue(ys[index], unit));
        const range = low === high ? '' : ` (${low} to ${high})`;
        const why = skipped[index] ? `, not analysed: ${skipped[index]}` : '';
        return [`${hash.slice(0, 10)} ${subject}`, date, value + range + why];
      },
    };
  });

  const outliers = values.flatMap((value, index) => {
    const text = beyond(value) && formatValue(value, unit);
    const top = value > most ? frame.top + 6 : frame.bottom - 22;
    return text ? [{x: stops[index].x - frame.left, top, text, width: textWidth(text)}] : [];
  });
  for (const {x, top, text} of spaced(outliers, width - frame.left)) {
    canvas.text(text, frame.left + x, top, {'text-anchor': 'middle', fill: loss, ...HALO});
  }

  const keys = [{label: 'a commit', draw: draw.dot}];
  if (chart.band) keys.push({label: chart.band, draw: draw.band});
  if (chart.steps.length) keys.push({label: 'a change starts', draw: draw.step});
  if (outliers.length) keys.push({label: 'off the scale', draw: draw.beyond});
  if (analysed.length < slots.length) keys.push({label: 'not analysed', draw: draw.cross});
  const height = canvas.legend(keys, frame.bottom + 48);
  return {canvas, height, head: ['Commit', 'Date', 'Value'], stops};
}
