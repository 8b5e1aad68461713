// A script as it ran, and the lines of the project's files that its places stand for.
const path = require('node:path');
const { attempt } = require('./bounds.cjs');
const { forEachMapping } = require('./source-map.cjs');

/**
 * @typedef {import('./project-files.cjs').ProjectFiles} ProjectFiles
 * @typedef {import('./recording.cjs').Covered} Covered
 * @typedef {{offset: number, file: string | undefined, line: number}} Point
 */

const STATE = { NOT_RUN: 0, LOADED: 1, CALLED: 2 };

/** @param {string} text */
const listLineStarts = (text) => [0, ...Array.from(text.matchAll(/\n/g), (match) => Number(match.index) + 1)];

/**
 * From the disk where possible: a request would show in the app's logs and counters.
 * @param {Covered} script
 * @param {string | undefined} file
 * @param {ProjectFiles} files
 * @returns {Promise<{map: import('./source-map.cjs').SourceMap, folder?: string} | undefined>}
 */
async function readMap({ url, source }, file, files) {
  const name = /^\/\/# sourceMappingURL=(\S+)/.exec(source.slice(source.lastIndexOf('//# sourceMappingURL=')))?.[1];
  if (!name) return undefined;
  const folder = file && path.dirname(file);
  if (name.startsWith('data:')) {
    const data = name.slice(name.indexOf(',') + 1);
    return { map: JSON.parse(name.includes(';base64,') ? Buffer.from(data, 'base64').toString() : decodeURIComponent(data)), folder };
  }
  const text = folder && files.read(path.join(folder, decodeURIComponent(name)));
  if (text) return { map: JSON.parse(text), folder };
  const address = new URL(name, url);
  return address.origin === new URL(url).origin ? { map: /** @type {any} */ (await (await fetch(address, { redirect: 'error' })).json()) } : undefined;
}

class Script {
  /** @type {Point[]} In order. One without a file begins code that is not the project's. */
  points = [];
  /** @type {Map<string, {first: number, last: number}>} The offsets of each file's outermost points. */
  files = new Map();

  /** @param {string} source */
  constructor(source) {
    this.length = source.length;
    this.lineStarts = listLineStarts(source);
    /** Where it begins, if it is within a page. */
    this.firstLine = 1;
  }

  /** @type {(covered: Covered, files: ProjectFiles) => Promise<Script>} */
  static async load(covered, files) {
    const { url, source } = covered;
    const script = new Script(source);
    // webpack's development bundles only hold strings for `eval`. Each is a script, with its own map.
    if (source.includes('\\n//# sourceURL=webpack')) return script;
    const file = covered.inBrowser ? files.find(url, source) : files.findExact(url);
    const found = await attempt(() => readMap(covered, file, files));

    if (found) {
      /** @type {(name: string, content?: string) => string | undefined} */
      const resolve = (name, content) => {
        const beside = found.folder && files.findExact(path.resolve(files.root, found.folder, name));
        const address = URL.canParse(name, url) ? new URL(name, url).href : name;
        return name.includes('node_modules/') ? undefined : beside || (files.find(address, content) ?? files.find(name));
      };
      forEachMapping(found.map, resolve, (line, column, original, originalLine) => script.add(script.lineStarts[line] + column, original, originalLine + 1));
    } else if (file) {
      script.addWords(source, file, files.read(file) ?? '');
    }
    return script;
  }

  /** @type {(offset: number, file: string | undefined, line: number) => void} */
  add(offset, file, line) {
    if (file) this.files.set(file, { first: this.files.get(file)?.first ?? offset, last: offset });
    if (file || this.points.at(-1)?.file) this.points.push({ offset, file, line });
  }

  /**
   * Each word is a point, since a function may begin in the middle of a line.
   * @type {(source: string, file: string, text: string) => void}
   */
  addWords(source, file, text) {
    const whole = text.replaceAll('\r\n', '\n');
    const start = whole.indexOf(source.replaceAll('\r\n', '\n'));
    if (start < 0) return;
    this.firstLine = listLineStarts(whole.slice(0, start)).length;
    source.split('\n').forEach((line, index) => {
      if (/^\s*(\/\/|\/\*(?!.*\*\/.*\w)|\* |\*\/?$)/.test(line)) return;
      for (const word of line.matchAll(/\w+/g)) this.add(this.lineStarts[index] + Number(word.index), file, this.firstLine + index);
    });
  }

  /**
   * Whether it is the script's top level, or a function that a bundler has put around the file.
   * Those have no name, or the module's path or number.
   * @type {(func: Covered['functions'][number], file: string) => boolean}
   */
  isLoader({ functionName, ranges: [{ startOffset, endOffset }] }, file) {
    const { first = 0, last = 0 } = this.files.get(file) ?? {};
    if (/^[a-z_$][\w$]*$/i.test(functionName)) return false;
    return endOffset - startOffset >= this.length || (startOffset < first && endOffset > last);
  }

  /**
   * @param {Covered['functions']} functions Outer ones first, as V8 lists them.
   * @param {(file: string, line: number, state: number) => void} visit With one of the `STATE`s.
   */
  forEachLine(functions, visit) {
    // For each character, the function in which it ran, or -1.
    const owners = new Int32Array(this.points.length > 0 ? this.length : 0).fill(-1);
    functions.forEach(({ ranges }, index) => {
      for (const { startOffset, endOffset, count } of ranges) owners.fill(count > 0 ? index : -1, startOffset, endOffset);
    });
    for (const { offset, file, line } of this.points) {
      const owner = functions[owners[offset]];
      if (file) visit(file, line, !owner ? STATE.NOT_RUN : this.isLoader(owner, file) ? STATE.LOADED : STATE.CALLED);
    }
  }

  /**
   * @param {number} line As a stack has them, from 1.
   * @param {number} column
   */
  locate(line, column) {
    const offset = this.lineStarts[line - this.firstLine] + column - 1;
    if (this.firstLine > 1) return this.points.find((point) => point.line === line);
    const next = this.points.findIndex((point) => point.offset > offset);
    return Number.isNaN(offset) ? undefined : this.points[(next < 0 ? this.points.length : next) - 1];
  }
}

module.exports = { STATE, Script };
