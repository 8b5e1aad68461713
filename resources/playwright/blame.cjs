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
 * @param {import('@playwright/test/reporter').TestError} error
 * @param {string[]} setupFiles
 * @returns {'nothing' | 'server' | 'setup' | 'app' | 'tests'}
 */
function blame(error, setupFiles) {
  const message = error.message ?? error.value ?? '';
  const place = error.location?.file;
  if (/^(Error: )?No tests found/.test(message)) return 'nothing';
  if (message.includes('config.webServer') || message.includes('is already used, make sure')) return 'server';
  if (setupFiles.some((file) => file === place || error.stack?.includes(file))) return 'setup';
  const importer = /imported from ([^\n]+)/.exec(message)?.[1] ?? place;
  const suspects = [importer, findImportedFile(message, importer)];
  return suspects.some((file) => file && belongsToApp(file)) ? 'app' : 'tests';
}

module.exports = { blame };
