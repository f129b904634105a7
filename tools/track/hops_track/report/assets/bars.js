// Horizontal bars on a log scale, with their intervals.
/* global COLOUR, Canvas, LINE_HEIGHT, formatValue, makeScale, spaced, textWidth */
/* exported drawBars */
'use strict';

/**
 * @typedef {object} Bar
 * @property {string} label
 * @property {number} value
 * @property {string} text
 * @property {'usual' | 'best' | 'loss'} tone
 * @property {number[]} [interval]
 * @property {boolean} [bound] Whether the value is only a lower bound.
 * @property {string} [note]
 * @property {string} [group] A heading, shown where it changes.
 */

/** @typedef {{kind: 'bars', title: string, unit: Unit, bars: Bar[]}} Bars */

const BAR_HEIGHT = 14;

/**
 * Labels stand beside the bars where they fit, and else above them.
 * @param {Bar[]} bars
 * @param {number} width
 */
function barColumns(bars, width) {
  const widest = (/** @type {(bar: Bar) => string} */ read) =>
    Math.max(...bars.map((bar) => textWidth(read(bar), true)));
  const values = widest((bar) => bar.text) + 10;
  const notes = Math.min(widest((bar) => bar.note || ''), 0.4 * width);
  const labels = Math.max(widest((bar) => bar.label), notes) + 12;
  const beside = width - labels - values >= Math.max(0.25 * width, 200);
  return beside
    ? {beside, left: labels, right: width - values, room: labels - 10}
    : {beside, left: 1, right: width - 1, room: width};
}

/**
 * @param {Bars} chart
 * @param {number} width
 * @returns {Drawing}
 */
function drawBars({bars, unit}, width) {
  const canvas = new Canvas(width);
  const {ink, muted, rule} = COLOUR;
  const {beside, left, right, room} = barColumns(bars, width);
  const ends = bars.flatMap((bar) => [bar.value, ...(bar.interval || [])]);
  // Speed-ups grow from 1, so that a loss points the other way.
  const origin = unit === 'factor' ? 1 : Math.min(...ends) / 2;
  const scale = makeScale(Math.min(origin, ...ends), 1.1 * Math.max(origin, ...ends), true);
  const at = (/** @type {number} */ value) => left + scale.share(value) * (right - left);

  /**
   * @param {number} top
   * @param {number} bottom
   */
  function grid(top, bottom) {
    for (const tick of scale.ticks) canvas.line([[at(tick), top], [at(tick), bottom]], rule);
    canvas.line([[at(origin), top], [at(origin), bottom]], muted);
  }

  /**
   * @param {Bar} bar
   * @param {number} y Its middle.
   */
  function paint({value, tone, bound, interval}, y) {
    const colour = COLOUR[tone === 'best' ? 'accent' : tone];
    const [from, to] = [at(origin), at(value)].sort((a, b) => a - b);
    const box = {x: from, y: y - BAR_HEIGHT / 2, width: Math.max(to - from, 1), height: BAR_HEIGHT};
    const hollow = {fill: 'none', stroke: muted, 'stroke-dasharray': '3 2'};
    canvas.add('rect', {...box, ...(bound ? hollow : {fill: colour})});
    if (interval) {
      const [low, high] = interval.map(at);
      const look = {class: 'interval', fill: 'none', stroke: ink, 'stroke-width': 1.5};
      canvas.shape([low, y - 4], `v8m0,-4H${high.toFixed(1)}m0,-4v8`, look);
    }
  }

  let y = 2;
  const stops = bars.map((bar, index) => {
    if (bar.group && bar.group !== (bars[index - 1] || {}).group) {
      canvas.text(bar.group, 0, y + 6, {'font-weight': 'bold', fill: muted});
      y += LINE_HEIGHT + 10;
    }
    const top = y;
    const bold = bar.tone === 'best';
    const weight = {'font-weight': bold ? 'bold' : 'normal'};
    const taken = beside ? 0 : textWidth(bar.text, bold) + 10;
    y = canvas.paragraph(bar.label, 0, y, room - taken, weight);
    y = canvas.paragraph(bar.note || '', 0, y, room, {fill: muted});
    const middle = beside ? (top + y) / 2 : y + 2 + BAR_HEIGHT / 2;
    canvas.text(bar.text, width, beside ? middle - 8 : top, {...weight, 'text-anchor': 'end'});
    if (beside) grid(top - 3, y + 3);
    else grid(middle - 9, middle + 9);
    paint(bar, middle);
    y = beside ? y + 6 : middle + 17;
    return {x: at(bar.value), y: middle, cells: [bar.label, bar.text]};
  });

  const labels = scale.ticks.map((tick) => {
    const text = formatValue(tick, unit);
    return {x: at(tick), text, width: textWidth(text)};
  });
  for (const {x, text} of spaced(labels, width)) {
    canvas.text(text, x, y, {'text-anchor': 'middle', fill: muted});
  }
  return {canvas, height: y + LINE_HEIGHT + 2, head: ['Name', 'Value'], stops};
}
