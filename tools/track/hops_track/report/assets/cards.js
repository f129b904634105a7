// Builds a section's cards and tables from its data, a few at a time. model.py has the fields.
/* global Figure, append, readData, slotsOf */
/* exported Section */
'use strict';

/** @typedef {{cells: string[], names?: string[], tags?: string[]}} Row */
/** @typedef {{head: string[], rows: Row[], prose?: number[], sets_filter?: boolean}} Table */

/**
 * @typedef {object} Card
 * @property {string} [title]
 * @property {string[]} [names]
 * @property {string[]} [tags]
 * @property {string[]} [lead]
 * @property {Chart[]} [charts]
 * @property {Table} [table]
 * @property {string[]} [notes]
 * @property {boolean} [one_chart]
 */

/**
 * @typedef {{title: string, cards: Card[], paired?: true, first?: number, tags?: string[]}} Data
 */

/**
 * What the reader has chosen, and what a card calls to change that.
 * @typedef {object} View
 * @property {Filter} filter
 * @property {string} measure The title of the chart to show, where a card has several.
 * @property {(title: string) => void} chooseMeasure
 * @property {(name: string) => void} chooseName
 */

/** @param {Chart} chart */
function topicOf(chart) {
  return chart.title + ('unit' in chart && chart.unit === 'bytes' ? ' memory' : '');
}

/** @param {(string[] | undefined)[]} lists */
function keyText(...lists) {
  return `\n${lists.flatMap((list) => list || []).join('\n')}\n`.toLowerCase();
}

/**
 * No line ends inside a figure with its unit, an interval, or a flag.
 * @param {HTMLElement} parent
 * @param {string} text
 */
function addText(parent, text) {
  const pieces = text.split(/([≈≥]?[\d.,]+ (?:[nµm]?s|[kMG]?B)\b|\(\d[^()]{1,22}\)|--budget=none)/);
  pieces.forEach((textContent, index) => {
    if (index % 2) append(parent, 'span', {className: 'whole', textContent});
    else parent.append(textContent);
  });
}

/**
 * @param {HTMLElement} parent
 * @param {string} className
 * @param {string[] | undefined} texts
 */
function addParagraphs(parent, className, texts) {
  if (!texts) return;
  const box = append(parent, 'div', {className: `${className}s`});
  for (const text of texts) addText(append(box, 'p', {className}), text);
}

/**
 * Shows the first few of some items, and a button for more. `show` is given how many, and returns
 * their elements.
 * @param {HTMLElement} button
 * @param {number} count
 * @param {number} first
 * @param {(limit: number) => HTMLElement[]} show
 */
function list(button, count, first, show) {
  let limit = 0;
  const grow = (/** @type {number} */ by) => {
    limit += by;
    button.hidden = limit >= count;
    button.textContent = `Show more (${count - limit} left)`;
    return show(limit)[limit - by];
  };
  grow(first);
  // The focus goes to the first new item, as the button has moved or gone.
  button.onclick = () => Object.assign(grow(3 * first), {tabIndex: -1}).focus();
}

/**
 * Fills a table with some of its rows, and the columns in which those have something.
 * @param {HTMLElement} element
 * @param {Table} table
 * @param {Row[]} rows
 * @param {View} view
 */
function fillTable(element, {head, prose = [], sets_filter: setsFilter}, rows, view) {
  const isEmpty = (/** @type {string} */ cell) => cell === '' || cell === '–';
  const columns = head
    .map((label, index) => ({label, index, className: prose.includes(index) ? 'prose' : ''}))
    .filter(({index}) => !index || rows.some(({cells}) => !isEmpty(cells[index])));
  element.replaceChildren();
  const top = append(append(element, 'thead'), 'tr');
  for (const {label, className} of columns) append(top, 'th', {textContent: label, className});
  const body = append(element, 'tbody');
  return rows.map(({cells, names = cells}) => {
    const row = append(body, 'tr');
    const cell = append(row, 'th', {scope: 'row'});
    const onclick = () => view.chooseName(names[0]);
    const name = setsFilter ? append(cell, 'button', {className: 'pick', onclick}) : cell;
    for (const part of cells[0].match(/[^/]*\/|[^/]+/g) || []) {
      name.append(part, document.createElement('wbr'));
    }
    for (const {label, index, className} of columns.slice(1)) {
      const value = append(row, 'td', {className});
      addText(value, cells[index]);
      // On a phone, rows are stacked, and each cell names its column.
      value.dataset.label = label;
      value.toggleAttribute('data-empty', isEmpty(cells[index]));
    }
    return row;
  });
}

/**
 * A card's charts as the reader has chosen them: one measure, the lines that the filter adds, and
 * the point of the commit that it names.
 * @param {Card} card
 * @param {View} view
 */
function chosenCharts({charts = [], one_chart: oneChart}, {filter, measure}) {
  const chosen = charts.find((chart) => chart.title === measure) ||
    charts.find((chart) => filter.mentions(topicOf(chart))) || charts[0];
  return (oneChart && chosen ? [chosen] : charts).map((chart) => {
    const point = chart.kind === 'trend' ? slotsOf(chart).findIndex((s) => filter.isCommit(s)) : -1;
    if (chart.kind !== 'lines') return {chart, point, key: `${chart.title} ${point}`};
    const lines = chart.lines.filter(({minor, label}) => !minor || filter.names(label));
    return {chart: {...chart, lines}, point, key: `${chart.title} ${lines.map((l) => l.label)}`};
  });
}

/** A card on the page. It rebuilds only what a new filter changes. */
class Article {
  /**
   * @param {Card} card
   * @param {View} view
   */
  constructor(card, view) {
    const {title = '', charts = []} = card;
    this.card = card;
    this.view = view;
    /** @type {Figure[]} */
    this.figures = [];
    this.chartsKey = '';
    /** @type {Row[]} */
    this.rows = [];
    this.element = document.createElement('article');
    if (title) append(this.element, 'h3', {textContent: title});
    addParagraphs(this.element, 'lead', card.lead);
    if (card.one_chart && charts.length > 1) {
      const onchange = () => view.chooseMeasure(this.select?.value || '');
      this.select = append(this.element, 'select', {onchange});
      this.select.setAttribute('aria-label', `What to chart for ${title}`);
      for (const chart of charts) this.select.add(new Option(chart.title, chart.title));
    }
    this.chartBox = append(this.element, 'div', {className: 'figures', hidden: !charts.length});
    this.tableBox = append(this.element, 'div', {hidden: !card.table});
    addParagraphs(this.element, 'note', card.notes);
  }

  showCharts() {
    const chosen = chosenCharts(this.card, this.view);
    const key = chosen.map((each) => each.key).join();
    if (key === this.chartsKey) return;
    this.chartsKey = key;
    if (this.select) this.select.value = chosen[0].chart.title;
    this.chartBox.replaceChildren();
    const heading = this.card.title || '';
    this.figures = chosen.map(({chart, point}) => new Figure(this.chartBox, chart, heading, point));
  }

  /** @param {Row[]} rows */
  showRows(rows) {
    const {table, names} = this.card;
    const same = rows.length === this.rows.length && rows.every((row, i) => row === this.rows[i]);
    if (!table || same) return;
    this.rows = rows;
    this.tableBox.replaceChildren();
    const box = append(this.tableBox, 'div', {className: 'table stacks', tabIndex: 0});
    const element = append(box, 'table');
    // On a phone rows are tall, and would bury the charts below.
    const first = names ? rows.length : window.innerWidth < 736 ? 6 : 25;
    const button = append(this.tableBox, 'button', {className: 'more'});
    list(button, rows.length, first, (limit) =>
      fillTable(element, table, rows.slice(0, limit), this.view));
  }
}

class Section {
  /** @param {HTMLElement} element */
  constructor(element) {
    this.element = element;
    this.cards = append(element, 'div', {className: 'cards'});
    this.more = append(element, 'button', {className: 'more', hidden: true});
    this.stale = true;
    this.link = /** @type {HTMLElement} */ (document.querySelector(`nav [href="#${element.id}"]`));
    /** @type {Article[]} */
    this.articles = [];
    /** @type {Data | undefined} */
    this.parsed = undefined;
    /** @type {Map<Card | Row, Keys>} */
    this.keys = new Map();
  }

  get data() {
    return this.parsed || (this.parsed = readData(this.element.id));
  }

  /** The keys of its cards; for a card without names, those of its rows. */
  index() {
    if (this.keys.size) return this.keys;
    const {title, tags, cards} = this.data;
    for (const card of cards) {
      /** @type {Chart[]} */
      const charts = card.charts || [];
      const topics = [[title, card.title], tags, card.tags, charts.map(topicOf), card.table?.head];
      const spans = charts.flatMap((chart) =>
        (card.one_chart && chart.kind === 'trend' ? chart.spans : []));
      for (const item of card.names ? [card] : card.table.rows) {
        const own = item === card ? undefined : item.tags;
        this.keys.set(item, {names: keyText(item.names), topics: keyText(...topics, own), spans});
      }
    }
    return this.keys;
  }

  /**
   * The cards that match, each with the rows to show.
   * @param {Filter} filter
   * @returns {{card: Card, rows: Row[]}[]}
   */
  matching(filter) {
    const passes = (/** @type {Card | Row} */ item) =>
      !filter.words.length || filter.matches(/** @type {Keys} */ (this.index().get(item)));
    return this.data.cards.flatMap((/** @type {Card} */ card) => {
      const rows = (card.table?.rows || []).filter((row) => card.names || passes(row));
      return (card.names ? passes(card) : rows.length) ? [{card, rows}] : [];
    });
  }

  /** @param {Filter} filter */
  refilter(filter) {
    this.stale = true;
    const hidden = filter.words.length > 0 && !this.matching(filter).length;
    this.element.hidden = this.link.hidden = hidden;
  }

  /** Empties it until it is next shown. Meanwhile the Tab key stops at it, which shows it. */
  clear() {
    if (this.element.tabIndex === 0) return;
    Object.assign(this.element, {className: '', tabIndex: 0});
    this.cards.replaceChildren();
    [this.articles, this.more.hidden] = [[], true];
  }

  /** @param {View} view */
  build(view) {
    if (!this.stale || this.element.hidden) return;
    this.stale = false;
    const {paired, first} = this.data;
    const matching = this.matching(view.filter);
    Object.assign(this.element, {className: paired ? 'built paired' : 'built', tabIndex: -1});
    list(this.more, matching.length, first || (paired ? 4 : 3), (limit) => {
      const old = this.articles;
      this.articles = matching.slice(0, limit).map(({card, rows}) => {
        const article = old.find((each) => each.card === card) || new Article(card, view);
        article.showCharts();
        article.showRows(rows);
        return article;
      });
      for (const article of old) if (!this.articles.includes(article)) article.element.remove();
      const elements = this.articles.map(({element}) => element);
      elements.forEach((element, index) => {
        const there = this.cards.children[index];
        if (there !== element) this.cards.insertBefore(element, there);
      });
      this.draw();
      return elements;
    });
  }

  /** All widths are read first, so that the page is laid out once. */
  draw() {
    const figures = this.articles.flatMap((article) => article.figures);
    const widths = figures.map(({plot}) => plot.clientWidth);
    figures.forEach((figure, index) => figure.draw(widths[index]));
  }
}
