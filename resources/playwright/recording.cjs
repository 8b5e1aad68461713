// What is seen while one test runs, bounded and not yet masked.
const { attempt, keepLatest, keepStart } = require('./bounds.cjs');

/**
 * @typedef {{method: string, url: string, status: number, timestamp: string, duration?: number, error?: string, requestBody?: string, responseBody?: string}} Call
 * @typedef {{type: string, text: string, location?: string, timestamp: string, count?: number}} Message
 * @typedef {{message: string, stack?: string, timestamp: string, count?: number}} PageError
 * @typedef {{type: 'accessibility', url: string, tree: string} | {type: 'html', url: string, content: string}} Snapshot
 * @typedef {{url: string, source: string, inBrowser: boolean, when?: 'start' | 'earlier', functions: import('node:inspector').Profiler.FunctionCoverage[]}} Covered
 *   With `when`, it ran before this test: as the server started, or in an earlier one.
 */

const MAX_CALLS = 200;
const MAX_MESSAGES = 200;
const MAX_CAUGHT = 5;
const MAX_TEXT = 2 ** 15;

/**
 * A repeat counts up and moves to the end.
 * @type {<T extends {count?: number}>(list: T[], item: T, isSame: (other: T) => boolean) => void}
 */
function addFolded(list, item, isSame) {
  const index = list.findIndex(isSame);
  if (index >= 0) item.count = (list.splice(index, 1)[0].count ?? 1) + 1;
  keepLatest(list, item, MAX_MESSAGES);
}

class Recording {
  /** @type {Call[]} */
  calls = [];
  /** @type {Message[]} */
  messages = [];
  /** @type {PageError[]} */
  pageErrors = [];
  /** @type {unknown[]} What the test and its helpers caught. */
  caught = [];
  /** @type {unknown} The last `{ success: false }` that one of them returned. */
  refusal;
  /** @type {Covered[]} */
  covered = [];
  /** @type {Snapshot | undefined} */
  snapshot;
  /** @type {Buffer | undefined} */
  screenshot;
  serverOutput = '';
  /** @type {Set<Promise<unknown>>} */
  pending = new Set();

  /**
   * @param {import('@playwright/test').TestInfo} testInfo
   * @param {import('./mask.cjs').Mask} mask
   */
  constructor(testInfo, mask) {
    this.testInfo = testInfo;
    this.mask = mask;
    this.start = new Date();
  }

  get hasFailed() {
    return this.testInfo.status !== 'passed' && this.testInfo.status !== 'skipped';
  }

  /** @type {(method: string, url: string) => Call} */
  addCall(method, url) {
    const call = { method, url: keepStart(url, MAX_TEXT), status: 0, error: 'no answer before the test ended', timestamp: new Date().toISOString() };
    keepLatest(this.calls, /** @type {Call} */ (call), MAX_CALLS, ({ status }) => status === 0 || status >= 400);
    return call;
  }

  /** @type {(type: string, text: string, location?: string) => void} */
  addMessage(type, text, location) {
    /** @type {Message} */
    const message = { type, text: keepStart(text, MAX_TEXT), location, timestamp: new Date().toISOString() };
    addFolded(this.messages, message, (other) => other.text === message.text && other.location === location);
  }

  /** @param {{message?: string, stack?: string}} error */
  addPageError({ message = '', stack }) {
    /** @type {PageError} */
    const entry = { message: keepStart(String(message), MAX_TEXT), stack: stack && keepStart(String(stack), MAX_TEXT), timestamp: new Date().toISOString() };
    addFolded(this.pageErrors, entry, (other) => other.message === entry.message && other.stack === entry.stack);
  }

  /** @param {unknown} thrown */
  addCaught(thrown) {
    if (!this.caught.includes(thrown)) keepLatest(this.caught, thrown, MAX_CAUGHT);
  }

  /** @param {() => Promise<unknown>} work Adds to this recording in the background. */
  expect(work) {
    const done = work().catch(() => {}).finally(() => this.pending.delete(done));
    this.pending.add(done);
  }

  /** A body that never ends, such as an event stream, must not hold up a test that passed. */
  async settle() {
    if (this.pending.size > 0) await attempt(() => Promise.all(this.pending), this.hasFailed ? 1000 : 20);
    this.pending.clear();
  }
}

module.exports = { Recording };
