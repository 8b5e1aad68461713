// Turns V8's coverage and stacks into lines of the project's own files.
const { attempt } = require('./bounds.cjs');
const { ProjectFiles } = require('./project-files.cjs');
const { STATE, Script } = require('./script.cjs');

/**
 * @typedef {{file: string, lines: string, called: string, inBrowser: boolean, onlyLoaded: boolean}} ExecutedFile
 * @typedef {{func?: string, file: string, line: number, column: number}} Frame
 */

// As V8 writes a frame, and as Firefox and WebKit do.
const FRAME = /^\s*(?:at (?:async )?(?:([^/]+?) \()?|([^\s/]*)@)((?:[\w-]+:\/)?\/.*?):(\d+):(\d+)\)*(?: \{)?$/gm;

// What Vite puts before an absolute path
const VITE_FILE_URL = /https?:\/\/[^/\s]+\/@fs(?=\/)/g;

// What a server called as it started is part of loading. What another test called is not ours.
const CALL_COUNTS_AS = { now: STATE.CALLED, start: STATE.LOADED, earlier: STATE.NOT_RUN };

/**
 * Lines without code do not break a range.
 * @param {Map<number, number>} states By line.
 * @param {number} least The lowest state that counts.
 */
function formatRanges(states, least) {
  /** @type {number[][]} */
  const ranges = [[]];
  for (const line of [...states.keys()].sort((a, b) => a - b)) {
    if (Number(states.get(line)) >= least) ranges[ranges.length - 1].push(line);
    else ranges.push([]);
  }
  return ranges.filter(({ length }) => length > 0).map((lines) => (lines.length > 1 ? `${lines[0]}-${lines.at(-1)}` : lines[0])).join(', ');
}

class Sources {
  /** @type {Map<string, Map<string, Script | undefined>>} By URL, then by text. */
  scripts = new Map();

  /** @param {string} root */
  constructor(root) {
    this.files = new ProjectFiles(root);
  }

  /** @param {import('./recording.cjs').Covered} covered */
  async load(covered) {
    const versions = this.scripts.get(covered.url) ?? new Map();
    this.scripts.set(covered.url, versions);
    if (!versions.has(covered.source)) versions.set(covered.source, await attempt(() => Script.load(covered, this.files), 10000));
    return /** @type {Script | undefined} */ (versions.get(covered.source));
  }

  /** @type {(all: import('./recording.cjs').Covered[]) => Promise<ExecutedFile[]>} */
  async listExecuted(all) {
    /** @type {Map<string, {states: Map<number, number>, inBrowser: boolean}>} */
    const found = new Map();
    for (const covered of all) {
      (await this.load(covered))?.forEachLine(covered.functions, (file, line, state) => {
        const entry = found.get(file) ?? { states: new Map(), inBrowser: false };
        const credited = state === STATE.CALLED ? CALL_COUNTS_AS[covered.when ?? 'now'] : state;
        found.set(file, entry);
        entry.inBrowser ||= covered.inBrowser;
        entry.states.set(line, Math.max(credited, entry.states.get(line) ?? STATE.NOT_RUN));
      });
    }
    return [...found]
      .map(([file, { states, inBrowser }]) => {
        const called = formatRanges(states, STATE.CALLED);
        return { file, lines: formatRanges(states, STATE.LOADED), called, inBrowser, onlyLoaded: !called };
      })
      .filter(({ lines }) => lines);
  }

  /** @type {(place: string, line: number, column: number) => {file: string, line: number} | undefined} */
  locate(place, line, column) {
    const own = this.files.findExact(place);
    const scripts = [...this.scripts].filter(([url]) => url === place || (own && this.files.findExact(url) === own)).flatMap(([, versions]) => [...versions.values()]);
    // Node.js has mapped it already, or there is nothing to map.
    if (own && scripts.every((script) => !script || script.files.has(own))) return { file: own, line };
    const point = scripts.map((script) => script?.locate(line, column)).find(Boolean);
    if (point || scripts.length > 0) return point?.file ? { file: point.file, line: point.line } : undefined;
    const file = this.files.find(place);
    return file ? { file, line } : undefined;
  }

  /**
   * Playwright takes a bracket in the project's path for the end of a function's name.
   * @param {string} stack
   */
  mendStack(stack) {
    const { root } = this.files;
    const garbled = root.replace(' (', () => ` (${root}/`);
    return stack.replaceAll(garbled, () => root).replace(/^(\s+at \/.*:\d+)\)$/gm, '$1');
  }

  /** @type {(text: string) => Frame[]} */
  listFrames(text) {
    return [...this.mendStack(text).matchAll(FRAME)].flatMap(([, func, otherFunc, place, line, column]) => {
      const found = this.locate(place, Number(line), Number(column));
      return found ? [{ func: func ?? (otherFunc || undefined), ...found, column: Number(column) }] : [];
    });
  }

  /**
   * Puts the project's files and lines in the place of URLs and bundles.
   * @param {string} text
   */
  translate(text) {
    return text.replace(/(?:https?|file|webpack-internal):\/\/\S+?:(\d+):(\d+)(?=\)?(?:\s|$))/g, (whole, line, column) => {
      const found = this.locate(whole.slice(0, -`:${line}:${column}`.length), Number(line), Number(column));
      return found ? `${found.file}:${found.line}` : whole;
    }).replace(VITE_FILE_URL, '').replaceAll(`${this.files.root}/`, '');
  }
}

module.exports = { Sources };
