// What every chart offers: the keyboard and the pointer, a table, and saving as an image.
/* global drawChart, picture */
/* exported Figure, append, commits, readData */
'use strict';

/** @param {string} name */
function readData(name) {
  return JSON.parse(document.getElementById(`${name}-data`)?.textContent || '');
}

/** @type {Commit[]} */
const commits = readData('commit');

/**
 * @template {keyof HTMLElementTagNameMap} Tag
 * @param {Element} parent
 * @param {Tag} tag
 * @param {Partial<HTMLElementTagNameMap[Tag]>} [properties]
 */
function append(parent, tag, properties = {}) {
  return parent.appendChild(Object.assign(document.createElement(tag), properties));
}

class Figure {
  /**
   * @param {HTMLElement} parent
   * @param {Chart} chart
   * @param {string} heading Its card's.
   * @param {number} point The one to open on, or -1.
   */
  constructor(parent, chart, heading, point) {
    const element = append(parent, 'figure');
    append(element, 'figcaption', {textContent: chart.title});
    this.chart = chart;
    this.title = [heading, chart.title].filter(Boolean).join(' – ');
    /** @type {Drawing | undefined} */
    this.drawing = undefined;
    this.current = point;

    this.plot = append(element, 'div', {className: 'plot', tabIndex: 0});
    this.plot.classList.toggle('pinned', this.current >= 0);
    this.plot.setAttribute('role', 'application');
    this.plot.setAttribute('aria-roledescription', 'chart');
    this.plot.setAttribute('aria-label', `${this.title}. The arrow keys read its values.`);
    this.plot.addEventListener('keydown', (event) => this.onKey(event));
    this.plot.addEventListener('focus', () => this.select(Math.max(this.current, 0)));
    this.plot.addEventListener('pointermove', (event) => this.onPointer(event));
    this.plot.addEventListener('pointerdown', (event) => this.onPointer(event));
    this.cursor = append(this.plot, 'div', {className: 'cursor', hidden: true});
    this.readout = append(element, 'p', {className: 'readout'});
    this.readout.setAttribute('aria-live', 'polite');

    const actions = append(element, 'div', {className: 'actions'});
    this.values = append(element, 'div', {className: 'table values', tabIndex: 0, hidden: true});
    const toggle = append(actions, 'button', {textContent: 'Values'});
    toggle.setAttribute('aria-expanded', 'false');
    toggle.addEventListener('click', () => {
      if (!this.values.firstChild) this.tabulate();
      this.values.hidden = !this.values.hidden;
      toggle.setAttribute('aria-expanded', `${!this.values.hidden}`);
    });
    append(actions, 'button', {textContent: 'Save PNG', onclick: () => this.savePng()});
    append(actions, 'button', {textContent: 'Save SVG', onclick: () => this.saveSvg()});
  }

  /** Draws it anew if its width has changed. */
  draw(width = this.plot.clientWidth) {
    if (!width || this.drawing?.canvas.width === width) return;
    this.drawing = drawChart(this.chart, width, commits);
    const text = this.drawing.canvas.svg(this.drawing.height);
    const svg = new DOMParser().parseFromString(text, 'image/svg+xml').documentElement;
    svg.setAttribute('aria-hidden', 'true');
    this.plot.replaceChildren(svg, this.cursor);
    if (this.current >= 0) this.select(this.current);
  }

  get stops() {
    return this.drawing?.stops || [];
  }

  /** @param {number} index */
  select(index) {
    this.current = Math.max(0, Math.min(index, this.stops.length - 1));
    if (!this.stops.length) return;
    const {x, y, cells} = this.stops[this.current];
    Object.assign(this.cursor.style, {left: `${x}px`, top: `${y}px`});
    this.cursor.hidden = false;
    this.readout.textContent = cells.join(' · ');
  }

  /** @param {KeyboardEvent} event */
  onKey(event) {
    /** @type {Record<string, number | undefined>} */
    const moves = {
      ArrowRight: 1, ArrowDown: 1, PageDown: 10, End: Infinity,
      ArrowLeft: -1, ArrowUp: -1, PageUp: -10, Home: -Infinity,
    };
    const move = moves[event.key];
    if (!move || event.altKey || event.metaKey) return; // With those, an arrow means Back.
    event.preventDefault();
    this.select(this.current + move);
    this.cursor.scrollIntoView({block: 'nearest'});
  }

  /** @param {PointerEvent} event */
  onPointer(event) {
    const box = this.plot.getBoundingClientRect();
    const {kind} = this.chart;
    const [across, down] = [kind === 'bars' ? 0 : 1, kind === 'trend' ? 0.05 : 1];
    const distances = this.stops.map(({x, y}) =>
      Math.hypot(across * (box.left + x - event.clientX), down * (box.top + y - event.clientY)),
    );
    this.select(distances.indexOf(distances.reduce((a, b) => Math.min(a, b), Infinity)));
  }

  tabulate() {
    const table = append(this.values, 'table');
    const head = append(append(table, 'thead'), 'tr');
    for (const textContent of this.drawing?.head || []) append(head, 'th', {textContent});
    const body = append(table, 'tbody');
    for (const {cells: [name, ...rest]} of this.stops) {
      const row = append(body, 'tr');
      append(row, 'th', {textContent: name, scope: 'row'});
      for (const textContent of rest) append(row, 'td', {textContent});
    }
  }

  picture() {
    const text = picture(this.chart, this.title, [], commits);
    return `data:image/svg+xml;charset=utf-8,${encodeURIComponent(text)}`;
  }

  saveSvg() {
    this.download(this.picture(), 'svg');
  }

  async savePng() {
    const image = Object.assign(new Image(), {src: this.picture()});
    await image.decode();
    const size = {width: 2 * image.width, height: 2 * image.height};
    const bitmap = Object.assign(document.createElement('canvas'), size);
    bitmap.getContext('2d')?.drawImage(image, 0, 0, size.width, size.height);
    this.download(bitmap.toDataURL(), 'png');
  }

  /**
   * @param {string} href
   * @param {string} suffix
   */
  download(href, suffix) {
    const name = this.title.replace(/[^\p{L}\p{N}_]+/gu, '-').slice(0, 100);
    Object.assign(document.createElement('a'), {href, download: `${name}.${suffix}`}).click();
  }
}
