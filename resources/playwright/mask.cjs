// Hides secrets before anything is written. Besides what the rules recognise by its surroundings,
// it hides the values in .env files, the secrets in the environment, and values that it has seen
// used as a password or token.
// A password that is written out in a test is made up, and stays.
const { existsSync, readFileSync, readdirSync, statSync } = require('node:fs');
const path = require('node:path');

const MASKED = '[masked]';
const MAX_LEARNED = 500;

/** @type {Record<string, string>} */
const parts = {};
/** @type {RegExp[]} */
const rules = [];
/** @type {Set<RegExp>} Those that also hide what is written out in a test. */
const always = new Set();
let comment = '';
for (const line of readFileSync(path.join(__dirname, 'rules.txt'), 'utf8').split('\n')) {
  const [, name, text] = /^(?:([A-Z_]+) = )?([^#].*)$/.exec(line) ?? [];
  const pattern = text?.replace(/(?<=[*+])\+/g, '').replace(/<([A-Z_]+)>/g, (_, part) => parts[part]);
  if (name) parts[name] = pattern;
  else if (pattern) rules.push(new RegExp(`(${pattern.replace('\\K', ')(')})`, 'gim'));
  if (line.startsWith('#')) comment = line;
  else if (pattern && !name && comment.startsWith('# Always:')) always.add(rules[rules.length - 1]);
}

/** @type {(part: string, text: string) => boolean} */
const matches = (part, text) => new RegExp(parts[part], 'i').test(text);

/** @type {(folder: string, depth: number) => string[]} */
function readEnvFiles(folder, depth) {
  try {
    return readdirSync(folder, { withFileTypes: true }).flatMap((entry) => {
      const file = path.join(folder, entry.name);
      if (entry.isDirectory()) return depth > 0 && !/^\.|^node_modules$/.test(entry.name) ? readEnvFiles(file, depth - 1) : [];
      return entry.name.includes('.env') && matches('ENV_FILE', entry.name) ? readText(file) : [];
    });
  } catch {
    return [];
  }
}

/**
 * The folders between `folder` and the top of its repository, with that top. Null outside a repository.
 * @type {(folder: string) => string[] | null}
 */
function listFoldersAbove(folder) {
  if (existsSync(path.join(folder, '.git'))) return [];
  const parent = path.dirname(folder);
  const rest = parent === folder ? null : listFoldersAbove(parent);
  return rest && [parent, ...rest];
}

/**
 * A variable such as `PWD` has a telling name, but its value is a path.
 * @type {(name: string, value: string) => boolean}
 */
const isSecretVariable = (name, value) => value.length >= 8 && matches('ENV_SECRET', name)
  && !(path.isAbsolute(value) && (name.endsWith('PWD') || existsSync(value)));

/** @type {(folder: string) => string[]} */
function listFiles(folder) {
  try {
    return readdirSync(folder, { withFileTypes: true }).filter(({ name }) => !/^\.|^node_modules$/.test(name)).flatMap((entry) => {
      const file = path.join(folder, entry.name);
      return entry.isDirectory() ? listFiles(file) : entry.isFile() ? [file] : [];
    });
  } catch {
    return [];
  }
}

/** @type {(root: string, testFiles: string[]) => Set<string>} */
function readLiterals(root, testFiles) {
  const files = new Set([...testFiles, ...['workflows', 'helpers'].flatMap((name) => listFiles(path.join(root, '.tdad', name)))]);
  const texts = [...files].filter((file) => matches('TEST_SOURCE', file)).flatMap(readText);
  return new Set(texts.flatMap((text) => [parts.IN_QUOTES, parts.IN_QUERY].flatMap((part) => text.match(new RegExp(part, 'g')) ?? [])));
}

/** @param {string} file */
function readText(file) {
  try {
    // Not a pipe, as secret managers make: reading that could wait for ever.
    return statSync(file).isFile() ? [readFileSync(file, 'utf8').replace(/^\uFEFF|\r/g, '')] : [];
  } catch {
    return [];
  }
}

/**
 * What a server reads, and may print, when this is sent in JSON, a form or a URL.
 * @param {string} value
 * @returns {string[]}
 */
function decode(value) {
  const inForm = String(new URLSearchParams(`=${value.replaceAll('&', '%26')}`).get(''));
  try {
    return [inForm, JSON.parse(`"${value}"`)];
  } catch {
    return [inForm];
  }
}

/**
 * The longest first, since one value may be part of another.
 * @type {(text: string, values: string[]) => string}
 */
const hideValues = (text, values) => values.filter((value) => text.includes(value)).sort((a, b) => b.length - a.length)
  .reduce((rest, value) => rest.replaceAll(value, MASKED), text);

class Mask {
  /** @type {Set<string>} */
  values = new Set();
  /** @type {Set<string>} */
  learned = new Set();
  shared = 0;
  /** @type {Set<string> | undefined} */
  literals;

  /**
   * @param {string} root
   * @param {string[]} testFiles
   */
  constructor(root, testFiles = []) {
    this.root = root;
    this.testFiles = testFiles;
    const envFiles = [...readEnvFiles(root, 2), ...(listFoldersAbove(root) ?? []).flatMap((folder) => readEnvFiles(folder, 0))];
    for (const [, name, ...spellings] of envFiles.flatMap((text) => [...text.matchAll(new RegExp(parts.ENV_LINE, 'gm'))])) {
      this.addAssignment(name, spellings.join(''));
    }
    for (const [name, value = ''] of Object.entries(process.env)) {
      if (isSecretVariable(name, value)) this.addAssignment(name, value);
      else this.addPasswordOfUrl(value);
    }
    this.shared = this.values.size;
  }

  /** @param {string} value */
  addPasswordOfUrl(value) {
    this.add(/:\/\/[^/:@]*:([^/@]+)@/.exec(value)?.[1] ?? '', 8);
  }

  /** @type {(name: string, value: string) => void} */
  addAssignment(name, value) {
    for (const line of value.split(/\n|\\n/)) this.add(line.trim(), matches('ENV_SECRET', name) ? 4 : 8);
    this.addPasswordOfUrl(value);
  }

  /** @type {(value: string, shortest: number) => void} */
  add(value, shortest) {
    if (value.length < shortest || matches('ENV_HARMLESS', value)) return;
    const whole = Buffer.from(value).toString();
    for (const spelling of [whole, JSON.stringify(whole).slice(1, -1), encodeURIComponent(whole)]) this.values.add(spelling);
  }

  /** @param {string} value It may be in quotes, or encoded. */
  isMadeUp(value) {
    const literals = (this.literals ??= readLiterals(this.root, this.testFiles));
    const bare = value.replace(/^"(.+)"$/, '$1');
    return [bare, ...decode(bare)].some((each) => literals.has(each));
  }

  /**
   * A plain word is left alone elsewhere: a password of `wrong` must not hide "wrong password".
   * @param {string} value
   */
  learn(value) {
    if (value.length < 6 || value.includes(MASKED) || /^[A-Za-z][a-z]*$/.test(value) || this.learned.size >= MAX_LEARNED || this.isMadeUp(value)) return;
    this.learned.add(value);
    this.add(value, 0);
  }

  /** The values that were learned since the last call. */
  takeNews() {
    const news = [...this.values].slice(this.shared);
    this.shared = this.values.size;
    return news.filter((value) => !value.includes('\n'));
  }

  /** @param {string} text */
  learnFrom(text) {
    for (const [, , secret] of rules.flatMap((rule) => [...text.matchAll(rule)])) {
      if (!/\s/.test(secret)) [secret, ...decode(secret)].forEach((value) => this.learn(value));
    }
  }

  /** @param {Record<string, string>} headers */
  learnFromHeaders(headers) {
    for (const [name, value] of Object.entries(headers)) {
      if (/^(set-)?cookie$/i.test(name)) {
        const cookies = /^set-/i.test(name) ? value.split('\n').map((line) => line.split(';')[0]) : value.split(';');
        cookies.map((cookie) => cookie.slice(cookie.indexOf('=') + 1)).filter((each) => each.length >= 8).forEach((each) => this.learn(each));
      } else if (/authorization/i.test(name) || matches('WORD', name)) {
        this.learn(String(value).replace(/^\w+ /, ''));
      }
    }
  }

  /** @param {string} text */
  text(text) {
    return rules.reduce(
      (rest, rule) => rest.replace(rule, (whole, before, secret) => (!always.has(rule) && this.isMadeUp(secret) ? whole : before + MASKED)),
      hideValues(text, [...this.values]),
    );
  }
}

module.exports = { MASKED, Mask, hideValues };
