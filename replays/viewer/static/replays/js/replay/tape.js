/** A finished game as one viewer knew it: its timeline, and its views, fetched as they are needed. */

import { api } from "../../../games/js/api.js";
import { mergePatch } from "../../../games/js/patch.js";

/**
 * @typedef {{seq: number, tape_ms: number, clock_ms: number, topic: string, text: string,
 *   seat?: number, rtt_ms?: number, hold_ms?: number}} Moment
 */

const BLOCK = 100;
const BLOCKS_KEPT = 250;
const TRIES = 4;
const MARKED = new Set(["set", "mixed", "grab", "call", "dispute"]);

/**
 * @template T
 * @param {T[]} items in rising order @param {keyof T} key @param {number} value
 * @returns {number} the index of the last item whose key is at most the value, or -1
 */
export function lastUpTo(items, key, value) {
  let [low, high] = [0, items.length];
  while (low < high) {
    const middle = (low + high) >> 1;
    if (items[middle][key] <= value) low = middle + 1;
    else high = middle;
  }
  return low - 1;
}

/** @param {string} url @returns {Promise<any>} asked for again while the server's line is full */
async function patiently(url) {
  for (let tries = 1; ; tries++) {
    try {
      return await api("GET", url);
    } catch (error) {
      if (error.status !== 503 || tries === TRIES) throw error;
      await new Promise((resolve) => setTimeout(resolve, tries * 500));
    }
  }
}

/** @param {string} route @param {string} query @returns {Promise<any[]>} only a long game has several */
async function pagesOf(route, query) {
  const pages = [await patiently(`${route}?${query}`)];
  while (pages.at(-1).next) pages.push(await patiently(route + new URL(pages.at(-1).next).search));
  return pages;
}

export class Tape {
  /** @type {Map<number, object[]>} */ #blocks = new Map();
  /** @type {Map<number, Promise<void>>} */ #fetching = new Map();

  /**
   * @param {string} url the replay's address in the API
   * @param {string} eyes a seat's number, or "" for every card open
   * @param {{from?: number, to?: number}} range
   */
  static async load(url, eyes, range) {
    const pages = await pagesOf(`${url}timeline/`, eyes && `seat=${eyes}`);
    const timeline = pages.at(-1);
    for (const list of ["moments", "calls", "absences"]) timeline[list] = pages.flatMap((page) => page[list]);
    timeline.progress.lines.forEach((line, n) => {
      line.points = pages.flatMap((page) => page.progress.lines[n].points);
    });
    return new Tape(url, eyes, timeline, range);
  }

  constructor(url, eyes, timeline, { from = 1, to = Infinity }) {
    Object.assign(this, { url, eyes, timeline });
    const first = Math.max(0, lastUpTo(timeline.moments, "seq", from));
    const last = Math.max(first, lastUpTo(timeline.moments, "seq", to));
    /** @type {Moment[]} */
    this.moments = timeline.moments.slice(first, last + 1);
    this.firstSeq = this.moments[0].seq;
    this.lastSeq = Math.max(this.firstSeq, Math.min(to, timeline.last_seq));
    this.startMs = this.moments[0].tape_ms;
    this.endMs = this.moments.at(-1).tape_ms;
    const absences = new Set(timeline.absences.map((absence) => absence.first));
    this.highlights = this.moments.filter(({ seq, topic }) => MARKED.has(topic) || absences.has(seq));
  }

  /** @param {number} seq @returns {Moment} the last that the viewer had been told of by then */
  momentAt(seq) {
    return this.moments[Math.max(0, lastUpTo(this.moments, "seq", seq))];
  }

  /** @param {number} seq @returns {number} the nearest that is on the tape */
  within(seq) {
    return Math.min(Math.max(seq, this.firstSeq), this.lastSeq);
  }

  /** @param {number} ms @returns {number} how far along the tape that is, from 0 to 1 */
  share(ms) {
    return (ms - this.startMs) / (this.endMs - this.startMs || 1);
  }

  /** @param {number} share @returns {number} */
  msAt(share) {
    return this.startMs + share * (this.endMs - this.startMs);
  }

  /** @param {number} seat */
  nameOf(seat) {
    return this.timeline.seats.find((each) => each.seat === seat).name;
  }

  /** @param {number} seq @returns {object | undefined} the view, if it has been fetched */
  viewAt(seq) {
    return this.#blocks.get(Math.floor(seq / BLOCK))?.[seq % BLOCK];
  }

  /** @param {number} seq @returns {Promise<void>} settled once `viewAt(seq)` has a view */
  async fetchView(seq) {
    const block = Math.floor(seq / BLOCK);
    if (this.#blocks.has(block)) return;
    if (!this.#fetching.has(block)) {
      this.#fetching.set(block, this.#fetchBlock(block).finally(() => this.#fetching.delete(block)));
    }
    await this.#fetching.get(block);
  }

  /** @param {string} card @returns {Promise<Moment[]>} */
  async journeyOf(card) {
    const pages = await pagesOf(`${this.url}journey/`, this.#query({ card }));
    const stops = pages.flatMap((page) => page.stops);
    return stops.map((stop) => ({ ...stop, clock_ms: this.momentAt(stop.seq).clock_ms }));
  }

  /** @param {number} block */
  async #fetchBlock(block) {
    const query = this.#query({ seq: block * BLOCK, count: BLOCK });
    const { view, changes } = await patiently(`${this.url}frames/?${query}`);
    const views = [view];
    for (const change of changes) views.push(mergePatch(views.at(-1), change));
    this.#blocks.set(block, views);
    if (this.#blocks.size > BLOCKS_KEPT) this.#blocks.delete(this.#blocks.keys().next().value);
  }

  /** @param {Record<string, string | number>} query @returns {string} with this tape's seat */
  #query(query) {
    return String(new URLSearchParams({ ...query, ...(this.eyes && { seat: this.eyes }) }));
  }
}
