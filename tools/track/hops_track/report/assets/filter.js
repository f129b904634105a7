// What the filter's text selects.
/* global commits */
/* exported Filter */
'use strict';

/**
 * A card or a row, as the filter sees it: its names, and its topics and commits. Each is text in
 * lower case, with every item between line feeds.
 * @typedef {{names: string, topics: string, spans?: number[][]}} Keys
 */

/** @param {string} text */
function literal(text) {
  return text.replace(/[\\^$.*+?()[\]{}|]/g, '\\$&');
}

/**
 * A word that is a whole name, or a whole part between slashes, selects just that, so long-1000
 * leaves out long-10000. Any other may stand anywhere in a name, or begin a word of a topic.
 */
class Word {
  /**
   * @param {string} text
   * @param {string[]} known Every name, between line feeds.
   */
  constructor(text, known) {
    const part = new RegExp(`[\\n/]${literal(text)}(?=[\\n/]| \\[)`);
    const whole = known.some((name) => part.test(name));
    const start = text.replace(/\*$/, '');
    this.inName = whole ? part : new RegExp(literal(start));
    // Like git, take fewer than four digits for no hash.
    const isHash = !whole && start.length >= 4;
    const guard = isHash ? '' : '(?![0-9a-f]{10})';
    this.inTopic = whole ? undefined : new RegExp(`(?:^|[^a-z0-9])${guard}${literal(start)}`);
    this.slots = commits.flatMap(([hash, , subject], slot) =>
      (isHash && hash.startsWith(start)) || subject.toLowerCase() === text ? [slot] : []);
    this.names = known.filter((name) => this.inName.test(name));
  }

  /** @param {Keys} keys */
  matches({names, topics, spans = []}) {
    return this.inName.test(names) || Boolean(this.inTopic?.test(topics)) ||
      this.slots.some((slot) =>
        topics.includes(commits[slot][0]) ||
        spans.some(([first, length]) => slot >= first && slot < first + length));
  }

  /**
   * Whether nothing can be both: they are two commits, or parts of names that no name unites.
   * @param {Word} other
   */
  excludes(other) {
    if (this.slots.length && other.slots.length) return true;
    return this.names.length > 0 && other.names.length > 0 &&
      !this.names.some((name) => other.inName.test(name));
  }
}

/** Every word must match, but of words that exclude each other, one is enough. */
class Filter {
  /**
   * @param {string} typed
   * @param {() => string[]} everyName It is costly, and not needed without a word.
   */
  constructor(typed, everyName) {
    const text = typed.trim().toLowerCase();
    const known = text ? everyName() : [];
    const isOne = known.includes(`\n${text}\n`) ||
      commits.some(([, , subject]) => subject.toLowerCase() === text);
    const texts = (isOne ? [text] : text.split(/\s+/)).filter(Boolean);
    this.words = texts.map((word) => new Word(word, known));
    /** @type {Word[][]} */
    this.groups = [];
    for (const word of this.words) {
      const group = this.groups.find((others) => others.every((other) => word.excludes(other)));
      if (group) group.push(word);
      else this.groups.push([word]);
    }
  }

  /** @param {Keys} keys */
  matches(keys) {
    return this.groups.every((group) => group.some((word) => word.matches(keys)));
  }

  /** @param {string} label A strategy's. */
  names(label) {
    return this.words.some((word) => word.inName.test(`\n${label.toLowerCase()}\n`));
  }

  /** @param {string} topics */
  mentions(topics) {
    return this.words.some((word) => word.inTopic?.test(topics.toLowerCase()));
  }

  /** @param {number} slot */
  isCommit(slot) {
    return this.words.some((word) => word.slots.includes(slot));
  }
}
