// What one query explored from one end and from both: level by level, and on its board.
/* global COLOUR, Canvas, LINE_HEIGHT, formatValue, spaced, textWidth */
/* exported drawBoard, drawLevels */
'use strict';

/**
 * Each side's levels count from its own root.
 * @template Level
 * @typedef {{title: string, one_end: Level[], from_start: Level[], from_goal: Level[]}} Sides
 */

/** @typedef {Sides<number> & {kind: 'levels', moves: number}} Levels */

/**
 * @typedef {Sides<number[]> & {kind: 'board', squares: number, jumps: number[][], route: number[]}}
 * Board
 */

/**
 * The two searches, each as a list of the levels that it expanded.
 * @template Level
 * @param {Sides<Level>} chart
 */
function searchesOf(chart) {
  const side = (/** @type {Level[]} */ levels, root = 'start') => levels.map((held, level) =>
    ({held, level, root, colour: root === 'start' ? COLOUR.accent : COLOUR.loss}));
  return Object.entries({
    'From one end': side(chart.one_end),
    'From both ends': [...side(chart.from_start), ...side(chart.from_goal, 'goal')],
  });
}

/**
 * The keys to the two sides' colours.
 * @param {Canvas} canvas
 * @param {number} opacity
 */
function sideKeys(canvas, opacity) {
  return Object.entries({start: COLOUR.accent, goal: COLOUR.loss}).map(([root, fill]) => ({
    label: `from the ${root}`,
    draw: (/** @type {number} */ x, /** @type {number} */ y) =>
      canvas.shape([x - 2, y - 6], 'h12v12h-12z', {fill, 'fill-opacity': opacity}),
  }));
}

/**
 * Both searches have one scale, so that the areas of their bars are their work.
 * @param {Levels} chart
 * @param {number} width
 * @returns {Drawing}
 */
function drawLevels(chart, width) {
  const canvas = new Canvas(width);
  const searches = searchesOf(chart);
  const most = Math.max(1, ...chart.one_end, ...chart.from_start, ...chart.from_goal);
  const moves = Math.max(chart.moves, ...searches.flatMap(([, own]) => own.map((l) => l.level)));
  const step = width / (moves + 1);
  /**
   * @param {{x: number, y: number, text: string}[]} labels
   * @param {string} fill
   */
  function write(labels, fill) {
    const measured = labels.map((label) => ({...label, width: textWidth(label.text) - 4}));
    for (const {x, y, text} of spaced(measured, width - 2)) {
      canvas.text(text, Math.max(x, 2 + textWidth(text) / 2), y, {'text-anchor': 'middle', fill});
    }
  }

  let top = 0;
  const stops = searches.flatMap(([name, levels]) => {
    const total = levels.reduce((sum, {held}) => sum + held, 0).toLocaleString('en');
    canvas.text(`${name}: ${total} in all`, 0, top, {'font-weight': 'bold'});
    const tallest = 150 * Math.max(0, ...levels.map(({held}) => held)) / most;
    const floor = top + 2 * LINE_HEIGHT + 6 + tallest;
    const bars = levels.map(({held, level, root, colour}) => {
      const x = step * (0.5 + (root === 'start' ? level : moves - level));
      const height = held && Math.max(150 * held / most, 1.5);
      const box = {x: x - 0.42 * step, y: floor - height, width: 0.84 * step, height};
      canvas.add('rect', {...box, fill: colour});
      const text = held.toLocaleString('en');
      return {x, y: box.y, held, text, cells: [name, `level ${level} from the ${root}`, text]};
    });
    const byHeight = [...bars].sort((a, b) => b.held - a.held);
    write(byHeight.map((bar) => ({...bar, y: bar.y - LINE_HEIGHT - 1})), COLOUR.ink);
    canvas.line([[0, floor], [width, floor]], COLOUR.muted);
    const between = Array.from({length: Math.max(moves - 1, 0)}, (_, index) => index + 1);
    write([0, moves, ...between].map((level) => ({
      x: step * (level + 0.5),
      y: floor + 3,
      text: level === 0 ? 'start' : level === moves ? 'goal' : formatValue(level, 'count'),
    })), COLOUR.muted);
    top = floor + 2 * LINE_HEIGHT;
    return bars;
  });
  const height = canvas.legend(sideKeys(canvas, 1), top - 4);
  return {canvas, height, head: ['Search', 'Level', 'States'], stops};
}

/**
 * The squares are numbered from the bottom left, turning at each row's end.
 * @param {Board} chart
 * @param {number} width
 * @returns {Drawing}
 */
function drawBoard(chart, width) {
  const canvas = new Canvas(width);
  const {ink, muted, rule} = COLOUR;
  const columns = Math.ceil(Math.sqrt(chart.squares));
  const rows = Math.ceil(chart.squares / columns);
  const beside = width >= 520;
  const size = Math.min(beside ? (width - 24) / 2 : width - 2, 400) / columns;
  const jumpLook = {'stroke-dasharray': '3 3'};
  const routeLook = {'stroke-width': 2, 'stroke-linejoin': 'round'};
  const tall = LINE_HEIGHT + 6 + rows * size + 10;

  const stops = searchesOf(chart).flatMap(([name, levels], index) => {
    const [left, top] = beside ? [1 + index * (columns * size + 22), 0] : [1, index * tall];
    const middle = (/** @type {number} */ square) => {
      const [row, place] = [Math.floor((square - 1) / columns), (square - 1) % columns];
      const column = row % 2 ? columns - 1 - place : place;
      return [left + (column + 0.5) * size, top + tall - 10 - (row + 0.5) * size];
    };
    const paint = (/** @type {number} */ square, /** @type {Attributes} */ look) => {
      const [x, y] = middle(square).map((at) => at - size / 2);
      canvas.add('rect', {x, y, width: size, height: size, ...look});
    };
    const expanded = levels.flatMap(({held, level, root, colour}) => held.map((square) => {
      // Alternate shades tell a level from the next.
      paint(square, {class: root, fill: colour, 'fill-opacity': level % 2 ? 0.25 : 0.45});
      const [x, y] = middle(square);
      return {x, y, cells: [name, `square ${square}`, `level ${level} from the ${root}`]};
    }));
    canvas.text(`${name}: ${expanded.length}`, left, top, {'font-weight': 'bold'});
    for (let square = 1; square <= chart.squares; square += 1) {
      paint(square, {fill: 'none', stroke: rule});
      const [x, y] = middle(square).map((at) => at - size / 2);
      if (size >= 24) canvas.text(`${square}`, x + 1, y - 3, {'font-size': 9, fill: muted});
    }
    for (const [from, to] of chart.jumps) {
      canvas.line([middle(from), middle(to)], muted, jumpLook);
      canvas.shape(middle(from), 'm-2,-2h4v4h-4z', {fill: muted});
    }
    canvas.line(chart.route.map(middle), ink, {class: 'route', ...routeLook});
    for (const [cx, cy] of chart.route.map(middle)) canvas.add('circle', {cx, cy, r: 4, fill: ink});
    return expanded;
  });

  const stroke = (/** @type {string} */ colour, /** @type {Attributes} */ look) =>
    (/** @type {number} */ x, /** @type {number} */ y) =>
      canvas.line([[x - 12, y], [x + 12, y]], colour, look);
  const height = canvas.legend([
    ...sideKeys(canvas, 0.45),
    {label: 'the route', draw: stroke(ink, routeLook)},
    {label: 'a jump, from its dot', draw: stroke(muted, jumpLook)},
  ], beside ? tall : 2 * tall);
  return {canvas, height, head: ['Search', 'Square', 'Level'], stops};
}
