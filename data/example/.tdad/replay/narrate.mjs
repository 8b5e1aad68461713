// What the replay shows in the terminal.

const EXCERPT_LINES = 9;

// The terminal's own palette, which suits both light and dark themes.
const STYLES = {
  bold: '1',
  dim: '2',
  badge: '1;7;33',
  red: '31',
  green: '32',
  yellow: '33',
  blue: '34',
  magenta: '35',
  cyan: '36',
};

/** @type {Record<string, string>} */
const STEP_TITLES = {
  bdd: 'writing the spec',
  tests: 'writing the tests',
  fix: 'changing the app',
  challenge: 'challenging the fix',
  refactor: 'refactoring',
};

// Both have the same groups: comment, string, keyword, literal.
const GHERKIN = /(^\s*#.*)|("[^"]*")|(^\s*(?:\w+:|(?:Given|When|Then|And)\b))|(\[\w+\])/g;
const JAVASCRIPT =
  /(\/\/.*|^\s*\/?\*.*)|('[^']*'|`[^`]*`)|\b(async|await|const|export|for|from|function|if|import|new|of|return|throw)\b|\b(\d+)\b/g;

/**
 * @param {keyof typeof STYLES} style
 * @param {string} text
 */
export function paint(style, text) {
  const isPlain = !process.stdout.isTTY || process.env.NO_COLOR;
  return isPlain ? text : `\x1b[${STYLES[style]}m${text}\x1b[0m`;
}

/**
 * @param {string} feature
 * @param {string} step
 * @param {number} attempt
 */
export function banner(feature, step, attempt) {
  const title = `${STEP_TITLES[step] ?? step}${attempt > 1 ? `, attempt ${attempt}` : ''}`;
  return [
    `${paint('badge', ' REPLAY ')} This is a replay of prepared edits. No AI is running.`,
    paint('dim', '         The tests, the browser, the server and git are real.'),
    '',
    `${paint('bold', feature || 'Project')}: ${title}`,
    '',
  ].join('\n');
}

/**
 * @param {string} path
 * @param {string} line
 */
function tint(path, line) {
  const syntax = path.endsWith('.feature') ? GHERKIN : JAVASCRIPT;
  return line.replace(syntax, (token, comment, string, keyword) => {
    if (comment) return paint('dim', token);
    if (string) return paint('green', token);
    return paint(keyword ? 'magenta' : 'blue', token);
  });
}

/**
 * The first lines that do something: imports and type comments say little to a passing reader.
 *
 * @param {string} path
 * @param {string[]} lines
 */
function excerpt(path, lines) {
  const start = Math.max(0, lines.findIndex((line) => !/^(import |\/\*| \*|$)/.test(line)));
  const shown = lines.slice(start, start + EXCERPT_LINES).map((line, index) => {
    const number = String(start + index + 1).padStart(5);
    return `${paint('dim', `${number} │`)} ${tint(path, line)}`;
  });
  return start + shown.length < lines.length ? [...shown, paint('dim', '      ⋮')] : shown;
}

/**
 * @param {string[]} before
 * @param {string[]} after
 */
function diff(before, after) {
  const removed = before.filter((line) => !after.includes(line));
  const added = after.filter((line) => !before.includes(line));
  return [
    ...removed.map((line) => paint('red', `      - ${line}`)),
    ...added.map((line) => paint('green', `      + ${line}`)),
  ];
}

/**
 * @param {string} path
 * @param {string} added
 * @returns {string[]}
 */
export function describeAddition(path, added) {
  const lines = added.trimEnd().split('\n');
  const changes = lines.map((line) => paint('green', `      + ${line}`));
  return [`${paint('yellow', 'Edit ')} ${paint('cyan', path)}`, ...changes];
}

/**
 * @param {string} path
 * @param {string | null} before Null for a new file.
 * @param {string} after
 * @param {boolean} featured Whether to show some of the content too.
 * @returns {string[]}
 */
export function describeEdit(path, before, after, featured) {
  const lines = after.trimEnd().split('\n');
  const changes = before === null ? [] : diff(before.trimEnd().split('\n'), lines);

  // Replacing a skeleton changes most lines, and reads better as a new file.
  if (changes.length > 0 && changes.length <= EXCERPT_LINES) {
    return [`${paint('yellow', 'Edit ')} ${paint('cyan', path)}`, ...changes];
  }
  const size = paint('dim', `(${lines.length} lines)`);
  const heading = `${paint('green', 'Write')} ${paint('cyan', path)} ${size}`;
  return featured ? [heading, ...excerpt(path, lines)] : [heading];
}
