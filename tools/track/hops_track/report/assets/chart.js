// Draws a chart of any kind, for the page or as a picture that stands alone.
/* global COLOUR, Canvas, STYLE, markup */
/* global drawBars, drawBoard, drawLevels, drawLines, drawScatter, drawTrend */
/* exported picture */
'use strict';

/** @typedef {Bars | Lines | Scatter | Levels | Board | Trend} Chart */

/**
 * @param {Chart} chart
 * @param {number} width
 * @param {Commit[]} commits
 * @returns {Drawing}
 */
function drawChart(chart, width, commits) {
  switch (chart.kind) {
    case 'bars': return drawBars(chart, width);
    case 'lines': return drawLines(chart, width);
    case 'scatter': return drawScatter(chart, width);
    case 'levels': return drawLevels(chart, width);
    case 'board': return drawBoard(chart, width);
    case 'trend': return drawTrend(chart, width, commits);
  }
}

/**
 * An SVG file. It has a ground of its own, as a site's theme need not be the system's.
 * @param {Chart} chart
 * @param {string} title
 * @param {string[]} notes
 * @param {Commit[]} commits
 */
function picture(chart, title, notes, commits) {
  const [width, margin] = [880, 16];
  const {canvas, height} = drawChart(chart, width, commits);
  const sheet = new Canvas(width + 2 * margin);
  sheet.add('title', {}, markup(title));
  sheet.add('style', {}, STYLE);
  sheet.add('rect', {width: '100%', height: '100%', rx: 6, fill: COLOUR.card});
  let top = sheet.paragraph(title, margin, margin, width, {'font-weight': 'bold'}) + 4;
  for (const note of notes) top = sheet.paragraph(note, margin, top, width, {fill: COLOUR.muted});
  sheet.add('g', {transform: `translate(${margin},${top + 10})`}, canvas.parts);
  return sheet.svg(top + 10 + height + margin);
}
