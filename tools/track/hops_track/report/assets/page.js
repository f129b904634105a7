// Builds the sections that come into view, and keeps the reader's choices in the page's address.
/* global Filter, Section */
'use strict';

/** @param {string} selector */
function part(selector) {
  return /** @type {HTMLElement} */ (document.querySelector(selector));
}

const input = /** @type {HTMLInputElement} */ (part('#filter'));
const sections = Array.from(document.querySelectorAll('section'), (each) => new Section(each));
/** @type {string[] | undefined} */
let knownNames;
// A run of keystrokes is one step for Back.
let typing = false;
let addressTimer = 0;

function everyName() {
  if (!knownNames) {
    const keys = sections.flatMap((section) => Array.from(section.index().values()));
    const names = new Set(keys.flatMap((each) => each.names.split('\n')));
    knownNames = Array.from(names, (name) => `\n${name}\n`);
  }
  return knownNames;
}

/** @type {View} */
const view = {
  filter: new Filter('', everyName),
  measure: '',
  chooseMeasure(title) {
    view.measure = title;
    keepingStill(document.activeElement || document.body, () => sections.forEach((section) => {
      section.articles.forEach((article) => article.showCharts());
      section.draw();
    }));
    writeAddress();
  },
  chooseName(name) {
    input.value = name;
    typing = false;
    onFilter();
    // The button that had the focus is gone.
    const first = sections.find(({articles}) => articles.length)?.articles[0].element;
    Object.assign(first || input, {tabIndex: first ? -1 : 0}).focus({preventScroll: true});
  },
};

/**
 * Makes a change that may move an element, and scrolls it back to where it was.
 * @param {Element} element
 * @param {() => void} change
 */
function keepingStill(element, change) {
  const before = element.getBoundingClientRect().top;
  change();
  window.scrollBy(0, element.getBoundingClientRect().top - before);
}

/** The section that begins under the toolbar, or runs on there. */
function currentSection() {
  const line = part('nav').getBoundingClientRect().bottom + 32;
  return sections.find(({element}) => element.getBoundingClientRect().bottom > line);
}

function buildWhatShows() {
  for (const section of sections.filter(({stale}) => stale)) {
    const {top, bottom} = section.element.getBoundingClientRect();
    if (bottom <= 0 || top > window.innerHeight + 100) {
      section.clear();
    } else if (top < 0 && bottom < window.innerHeight / 2) {
      // One that enters from above must not push down what is being read.
      keepingStill(part('footer'), () => section.build(view));
    } else {
      section.build(view);
    }
  }
}

function sectionInAddress() {
  return sections.find(({element}) => `#${element.id}` === location.hash);
}

function applyFilter() {
  view.filter = new Filter(input.value, everyName);
  for (const section of sections) section.refilter(view.filter);
  const nothing = sections.every(({element}) => element.hidden);
  part('#no-match').textContent = nothing ? 'Nothing matches the filter.' : '';
}

function fitToolbar() {
  document.documentElement.style.scrollPaddingTop = `${part('nav').offsetHeight + 8}px`;
}

/**
 * @param {string} hash
 * @param {'pushState' | 'replaceState'} how
 */
function writeAddress(hash = location.hash, how = 'replaceState') {
  clearTimeout(addressTimer);
  const address = Object.assign(new URL(location.href), {hash});
  for (const [name, value] of [['filter', input.value], ['measure', view.measure]]) {
    if (value) address.searchParams.set(name, value);
    else address.searchParams.delete(name);
  }
  history[how](null, '', address);
}

/** @param {string} name */
function inAddress(name) {
  return new URLSearchParams(location.search).get(name) || '';
}

/** Goes to the first result, since the page is now another. */
function onFilter() {
  const {offsetTop, offsetHeight} = part('header');
  const top = Math.min(window.scrollY, offsetTop + offsetHeight);
  applyFilter();
  window.scrollTo(0, top);
  buildWhatShows();
  fitToolbar();
  // A new address is costly, and Safari refuses many in a row, so it waits for a pause.
  clearTimeout(addressTimer);
  if (typing) addressTimer = setTimeout(writeAddress, 300);
  else writeAddress('', 'pushState');
}

function startAnew() {
  applyFilter();
  sections.forEach((section) => section.clear());
  fitToolbar();
}

function followAddress() {
  clearTimeout(addressTimer);
  const same = input.value === inAddress('filter') && view.measure === inAddress('measure');
  [typing, input.value, view.measure] = [false, inAddress('filter'), inAddress('measure')];
  // A link to a section changes the address too, and must not fold what is on show.
  if (!same) startAnew();
  sectionInAddress()?.build(view);
  sectionInAddress()?.element.scrollIntoView();
  buildWhatShows();
}

/** A link names the section that is on show, and none while that is the first. */
function followScroll() {
  const current = currentSection();
  for (const {link} of sections) link.ariaCurrent = link === current?.link ? 'true' : null;
  const named = sectionInAddress();
  const {top = Infinity, bottom = 0} = named?.element.getBoundingClientRect() || {};
  // One of the last sections cannot be scrolled to the top.
  const isAtEnd = window.scrollY + window.innerHeight >= document.body.scrollHeight - 1;
  if (named === current || (isAtEnd && top < window.innerHeight && bottom > 0)) return;
  const isFirst = current === sections.find(({element}) => !element.hidden);
  const hash = current && !isFirst ? `#${current.element.id}` : '';
  if (hash !== location.hash) writeAddress(hash);
}

/** @param {boolean} open */
function showMenu(open) {
  part('#menu').ariaExpanded = `${open}`;
}

input.addEventListener('input', () => {
  onFilter();
  typing = true;
});
input.addEventListener('change', () => {
  typing = false;
  writeAddress();
});
document.addEventListener('click', ({target}) =>
  showMenu(target === part('#menu') && part('#menu').ariaExpanded === 'false'));
document.addEventListener('keydown', ({key}) => key === 'Escape' && showMenu(false));
for (const section of sections) section.element.onfocus = () => section.build(view);
window.addEventListener('popstate', followAddress);
window.addEventListener('scroll', () => {
  buildWhatShows();
  followScroll();
});
window.addEventListener('resize', () => {
  fitToolbar();
  buildWhatShows();
  sections.forEach((section) => section.draw());
});
window.addEventListener('beforeprint', () => sections.forEach((section) => section.build(view)));

// Heights are not known until sections are built, so the address alone says where to be.
history.scrollRestoration = 'manual';
view.measure = inAddress('measure');
// What was typed while the page loaded goes before the address.
if (input.value) writeAddress('');
input.value = inAddress('filter');
startAnew();
followAddress();
