// Records what pages complain of, and what one showed when its test ended.
const { attempt } = require('./bounds.cjs');
const { MASKED } = require('./mask.cjs');

/**
 * @typedef {import('@playwright/test').Page} Page
 * @typedef {import('./recording.cjs').Recording} Recording
 * @typedef {{role: string, name: string, value?: string, children?: AccessibleNode[]}} AccessibleNode
 */

const MAX_SNAPSHOT = 2 ** 17;
// A development server puts all styles into the head, which would leave no room for the body.
const STYLE_OR_SCRIPT = /(<(style|script)\b[^>]*>)(?!<\/)[^]*?(<\/\2>)/g;

/**
 * @param {import('@playwright/test').BrowserContext} context
 * @param {() => Recording | undefined} current
 */
function watchComplaints(context, current) {
  context.on('console', (message) => {
    if (!['error', 'warning', 'assert'].includes(message.type())) return;
    const { url, lineNumber, columnNumber } = message.location();
    const isOfRequest = message.text().startsWith('Failed to load resource');
    const location = url && !isOfRequest ? `${url}:${lineNumber + 1}:${columnNumber + 1}` : url || undefined;
    current()?.addMessage(message.type() === 'warning' ? 'warning' : 'error', message.text(), location);
  });
  context.on('weberror', (event) => current()?.addPageError(event.error()));
}

/** @type {(node: AccessibleNode, indent: string) => string[]} */
const outline = ({ role, name, value, children = [] }, indent) => [
  `${indent}- ${role} ${JSON.stringify(name)}${value ? `: ${String(value).replace(/^•+$/, MASKED)}` : ''}`,
  ...children.flatMap((child) => outline(child, `${indent}  `)),
];

/** @type {(page: any) => Promise<string>} */
async function readTree(page) {
  const body = page.locator(':root > body');
  // Playwright 1.48 has only the older call.
  return body.ariaSnapshot ? body.ariaSnapshot({ timeout: 4000 }) : outline(await page.accessibility.snapshot(), '').join('\n');
}

/**
 * @param {Page} page
 * @param {Recording} recording
 */
async function photograph(page, recording) {
  recording.screenshot = await attempt(() => page.screenshot({ timeout: 9000, caret: 'initial' }), 10000);
}

/**
 * @param {Page} page
 * @param {Recording} recording
 */
async function portray(page, recording) {
  const [tree, passwords, cookies] = await Promise.all([
    attempt(() => readTree(page)),
    attempt(() => page.locator('input[type=password]').evaluateAll((inputs) => inputs.map((input) => /** @type {any} */ (input).value))),
    attempt(() => page.context().cookies()),
    photograph(page, recording),
  ]);
  recording.mask.learnFromHeaders({ cookie: (cookies ?? []).map(({ name, value }) => `${name}=${value}`).join(';') });
  // A page that does not answer: a snapshot could hold a password that we do not know of.
  if (!passwords) {
    recording.addMessage('error', 'TDAD could not read the page at the end. It has crashed, closed or hung, as in an endless loop.');
    return;
  }
  passwords.forEach((value) => recording.mask.learn(value));

  // The tree has them in clear, whatever the field's label.
  const typed = new Set(passwords.filter((value) => !recording.mask.isMadeUp(value)).map((value) => value.trim().replace(/\s+/g, ' ')).flatMap((value) => [value, JSON.stringify(value)]));
  const hide = (/** @type {string} */ line) => {
    const value = [...typed].find((each) => each && line.endsWith(`: ${each}`));
    return value ? line.slice(0, -value.length) + MASKED : line;
  };
  const url = page.url();
  const content = tree ? undefined : (await attempt(() => page.content()))?.replace(STYLE_OR_SCRIPT, '$1…$3');
  if (tree) recording.snapshot = { type: 'accessibility', url, tree: tree.slice(0, MAX_SNAPSHOT).split('\n').map(hide).join('\n') };
  else if (content) recording.snapshot = { type: 'html', url, content: content.slice(0, MAX_SNAPSHOT) };
}

module.exports = { photograph, portray, watchComplaints };
