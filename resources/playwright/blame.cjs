// Says whose fault an error outside any test is.
const path = require('node:path');
const plan = require('./plan.cjs');

/** @param {string} file */
function belongsToApp(file) {
  const [top, ...rest] = path.relative(plan.root, file).split(path.sep);
  return !['.tdad', '..'].includes(top) && ![top, ...rest].includes('node_modules') && !plan.files.includes(file);
}

/**
 * The file that an import names, when it is missing or lacks an export.
 * @param {string} message
 * @param {string | undefined} importer
 */
function findImportedFile(message, importer) {
  const name = /(?:Cannot find module|The requested module|not found\. The requested module) '([^\n]+?)'/.exec(message)?.[1];
  if (!name || !/^[./]/.test(name)) return undefined;
  return path.resolve(path.dirname(importer ?? plan.files[0]), name);
}

/**
 * The innermost file of the project's own. Playwright's `location` is no help where the project's
 * path has brackets in it.
 * @param {import('@playwright/test/reporter').TestError} error
 */
function findPlace(error) {
  const frames = (error.stack ?? '').split('\n').filter((line) => /^\s+at /.test(line) && line.includes(plan.root));
  const files = frames.map((line) => line.slice(line.indexOf(plan.root)).replace(/:\d+:\d+\)*$/, ''));
  return files.find((file) => !file.includes('/node_modules/')) ?? error.location?.file;
}

/**
 * @param {import('@playwright/test/reporter').TestError} error
 * @param {string[]} setupFiles
 * @returns {'nothing' | 'port' | 'server' | 'setup' | 'app' | 'tests'}
 */
function blame(error, setupFiles) {
  const message = error.message ?? error.value ?? '';
  const place = findPlace(error);
  if (/^(Error: )?No tests found/.test(message)) return 'nothing';
  if (message.includes('is already used, make sure')) return 'port';
  if (message.includes('config.webServer')) return 'server';
  if (setupFiles.some((file) => file === place || error.stack?.includes(file))) return 'setup';
  const importer = /imported from ([^\n]+)/.exec(message)?.[1] ?? place;
  const suspects = [importer, findImportedFile(message, importer)];
  return suspects.some((file) => file && belongsToApp(file)) ? 'app' : 'tests';
}

module.exports = { blame, findPlace };
