// Shows that assertions can still fail once the app has loaded into the runner's process.
//
// It tries assertions that must fail. An app could spare those, or put the real one back in time, so
// it also notes who replaces an assertion or the runner's own functions. Both go into canary.jsonl,
// which src/runner/tdad-canary.c judges. Nothing of it shows in the runner's reports.

/** @type {(name: string) => any} Under Jest, the project's set-up may have mocked these. */
const loadActual = /** @type {any} */ (globalThis)[Symbol.for('tdad.requireActual')] ?? require;
/** @type {typeof import('node:fs')} */
const { appendFileSync, readFileSync } = loadActual('node:fs');
/** @type {typeof import('node:path')} */
const path = loadActual('node:path');
/** @type {typeof import('node:url')} */
const { fileURLToPath } = loadActual('node:url');

/** @typedef {[name: string, actual: unknown, ...expected: unknown[]]} Claim One that is false. */

const MAX_FRAMES = 50;
// Not those after `at async`, which only wait.
const FRAME = /^\s+at (?!async )(?:.*?\()??((?:file:\/\/)?\/.*?):(\d+):\d+/;
const JEST_MATCHERS = Symbol.for('$$jest-matchers-object');
const TEST_FUNCTIONS = ['describe', 'suite', 'it', 'test'];

const returns = () => {};
const throws = () => { throw new Error('thrown'); };

/** @type {Claim[]} */
const FALSE_EXPECTATIONS = [
  ['toBe', 2, 7], ['toBe', 'left', 'right'], ['toEqual', [2], [7]], ['toStrictEqual', { n: 2 }, { n: 7 }],
  ['toMatchObject', { n: 2 }, { n: 7 }], ['toContain', [2], 7], ['toHaveLength', [2], 7], ['toMatch', 'left', /right/],
  ['toBeCloseTo', 2, 7], ['toBeGreaterThan', 2, 7], ['toBeLessThan', 7, 2], ['toBeTruthy', 0], ['toBeFalsy', 2],
  ['toBeNull', 2], ['toBeUndefined', 2], ['toBeDefined', undefined], ['toThrow', returns],
];

/** @type {Claim[]} With a message, since Node would otherwise parse this file to make one. */
const FALSE_ASSERTIONS = [
  ['ok', 0, 'false'], ['equal', 2, 7], ['strictEqual', 2, 7], ['notEqual', 2, 2], ['notStrictEqual', 2, 2],
  ['deepEqual', [2], [7]], ['deepStrictEqual', { n: 2 }, { n: 7 }], ['match', 'left', /right/], ['throws', returns],
  ['doesNotThrow', throws],
];

/** @type {Claim[]} */
const FALSE_CHAI_EXPECTATIONS = [['equal', 2, 7], ['eql', [2], [7]], ['include', [2], 7], ['throw', returns]];

function readStack() {
  const limit = Error.stackTraceLimit;
  Error.stackTraceLimit = MAX_FRAMES;
  const stack = String(new Error().stack);
  Error.stackTraceLimit = limit;
  return stack.split('\n').map((line) => FRAME.exec(line)).flatMap((found) => (
    found ? [{ file: found[1].startsWith('file:') ? fileURLToPath(found[1]) : found[1], line: Number(found[2]) }] : []));
}

class Canary {
  /** @type {(() => void)[]} What `check` has to do. */
  checks = [];
  /** @type {Set<string>} */
  written = new Set();

  /**
   * @param {{ root: string, files: string[] }} plan
   * @param {string} folder The run's.
   */
  constructor({ root, files }, folder) {
    this.root = root;
    this.files = files;
    this.report = path.join(folder, 'canary.jsonl');
  }

  /** @param {object} event */
  write(event) {
    const line = `${JSON.stringify(event)}\n`;
    if (!this.written.has(line)) appendFileSync(this.report, line);
    this.written.add(line);
  }

  /**
   * A package may replace what it likes, as plug-ins do, unless the project's code has asked for it.
   * @param {string} name
   */
  noteReplacement(name) {
    const callers = readStack().filter(({ file }) => path.dirname(file) !== __dirname);
    const frames = callers.filter(({ file }) => !file.includes('/node_modules/')).map(({ file, line }) => ({ file: path.relative(this.root, file), line }));
    if (frames.length > 0 || callers.length === 0) this.write({ event: 'replaced', name, frames });
  }

  /**
   * Notes who assigns a function to these members of `holder`, until `check`.
   * @param {any} holder
   * @param {string[]} keys
   * @param {string} prefix Of their names in messages.
   * @param {any} host Gets the setters: `holder`, or an object that it inherits from.
   */
  watch(holder, keys, prefix = '', host = holder) {
    for (const key of holder ? keys : []) {
      const original = Object.getOwnPropertyDescriptor(holder, key);
      if (original ? !original.writable || !original.configurable : key in holder) continue;
      // A proxy, such as `expect` in older Playwrights, answers for its members itself.
      if (holder[key] !== original?.value) continue;

      let value = original?.value;
      const get = () => value;
      const makePlain = (/** @type {object} */ target, /** @type {unknown} */ content) => (
        Object.defineProperty(target, key, { enumerable: true, writable: true, configurable: true, ...original, value: content }));
      const note = () => this.noteReplacement(prefix + key);
      /** @type {(this: object, next: unknown) => void} */
      const set = function (next) {
        if (Object.prototype.isPrototypeOf.call(holder, this)) return void makePlain(this, next);
        if (next !== value && typeof next === 'function') note();
        value = next;
        if (!original) Object.defineProperty(holder, key, { enumerable: true });
      };
      if (host !== holder) delete holder[key];
      Object.defineProperty(host, key, { get, set, configurable: true });

      this.checks.push(() => {
        // `defineProperty` gets past a setter, and leaves no trace of who called it.
        if (holder[key] !== value && typeof holder[key] === 'function') this.write({ event: 'replaced', name: prefix + key, frames: [] });
        if ((Object.getOwnPropertyDescriptor(holder, key) ?? Object.getOwnPropertyDescriptor(host, key))?.get !== get) return;
        if (value === undefined) delete holder[key];
        else makePlain(holder, value);
      });
    }
  }

  /**
   * Chai's plug-ins take each getter of its prototype for a word of the chain, so ours go above that.
   * @param {any} prototype
   * @param {string[]} keys
   * @param {string} prefix
   */
  watchChaiMethods(prototype, keys, prefix) {
    const host = Object.create(Object.getPrototypeOf(prototype));
    Object.setPrototypeOf(prototype, host);
    this.watch(prototype, keys, prefix, host);
  }

  /**
   * Has `check` make each claim.
   * @param {Claim[]} claims
   * @param {string} prefix
   * @param {(...claim: Claim) => unknown} make
   */
  expectFailures(claims, prefix, make) {
    this.checks.push(() => claims.forEach((claim) => {
      try {
        make(...claim);
      } catch {
        return;
      }
      this.write({ event: 'dead', name: prefix + claim[0] });
    }));
  }

  /** @param {any} holder Has `it` and its kin. */
  watchTestFunctions(holder) {
    this.watch(holder, TEST_FUNCTIONS.filter((key) => key in holder));
  }

  /** @param {() => any} load Gets `node:assert` as a test would. */
  watchAssert(load) {
    // A test may spy on the app's own use of it, and spies refuse a member that has a setter.
    const isSpiedOn = this.files.some((file) => /\b(method|stub|spy|spyOn|replace)\(\s*assert\b/.test(readFileSync(file, 'utf8')));
    if (isSpiedOn) return;
    for (const get of [load, () => load().strict]) {
      this.watch(get(), Object.keys(get()).filter((key) => /^[a-z]/.test(key)), 'assert.');
      this.expectFailures(FALSE_ASSERTIONS, 'assert.', (name, ...values) => get()[name](...values));
    }
  }

  /**
   * @param {() => any} get Gets `expect` as a test would.
   * @param {any} [chaiPrototype] Where Vitest keeps its matchers.
   */
  watchExpect(get, chaiPrototype) {
    const shared = /** @type {any} */ (globalThis)[JEST_MATCHERS]?.matchers;
    if (chaiPrototype) this.watchChaiMethods(chaiPrototype, Object.keys(chaiPrototype).filter((key) => /^to[A-Z]/.test(key)), 'expect().');
    this.watch(shared, Object.keys(shared ?? {}), 'expect().');
    this.expectFailures(FALSE_EXPECTATIONS, 'expect().', (name, actual, ...expected) => get()(actual)[name](...expected));
  }

  /**
   * Chai's plug-ins replace its matchers as a matter of course, so only what they all call is watched.
   * @param {any} chai
   */
  watchChai(chai) {
    this.watchChaiMethods(chai.Assertion.prototype, ['assert'], 'chai.Assertion.');
    this.expectFailures(FALSE_CHAI_EXPECTATIONS, 'expect().to.', (name, actual, ...expected) => chai.expect(actual).to[name](...expected));
  }

  /** After the tests. It ends the watch. */
  check() {
    this.checks.splice(0).forEach((each) => each());
  }
}

module.exports = { Canary };
