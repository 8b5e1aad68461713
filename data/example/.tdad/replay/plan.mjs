// Chooses the prepared edits for a step. Each feature has, under edits/<feature key>/:
//
//   spec.feature     its spec
//   tests/           scenarios.js, action.js and perhaps helpers.js; renamed as they are copied,
//                    so that no test runner collects them from here
//   fix/             app files, at their paths in the project
//   first-attempt/   if there: the files that the first fix gets wrong
//   challenge/       1.js.in, and 2.js.in for a second round: tests to add to the test file
//   refactor/        if there: the files of a refactor; that of search-teas breaks it on purpose

import { existsSync, readFileSync, readdirSync } from 'node:fs';
import { basename, join } from 'node:path';
import { fileURLToPath } from 'node:url';

/** @typedef {{step: string, feature: string, directory: string, attempt: number, testFile: string}} Task */
/** @typedef {{source: string, target: string, featured: boolean, appends?: boolean}} Edit */
/** @typedef {{edits: Edit[], notes: string}} Plan */

const EDITS = fileURLToPath(new URL('edits', import.meta.url));

/** @type {Record<string, {fix: string, firstAttempt?: string, refactor?: string}>} */
const NOTES = JSON.parse(readFileSync(join(EDITS, 'notes.json'), 'utf8'));

/**
 * @param {string} root
 * @returns {string[]} Paths relative to `root`.
 */
function filesUnder(root) {
  if (!existsSync(root)) return [];
  return readdirSync(root, { withFileTypes: true })
    .flatMap((entry) =>
      entry.isDirectory()
        ? filesUnder(join(root, entry.name)).map((path) => join(entry.name, path))
        : [entry.name],
    )
    .sort();
}

/** @param {Task} task */
function planSpec({ feature, directory }) {
  const source = join(EDITS, feature, 'spec.feature');
  const target = join(directory, `${basename(feature)}.feature`);
  const count = readFileSync(source, 'utf8').match(/^\s*Scenario:/gm)?.length;
  return { edits: [{ source, target, featured: true }], notes: `Wrote ${count} scenarios.` };
}

/** @param {Task} task */
function planTests({ feature, directory }) {
  const targets = {
    'helpers.js': '.tdad/workflows/helpers.js',
    'action.js': join(directory, `${basename(feature)}.action.js`),
    'scenarios.js': join(directory, `${basename(feature)}.test.js`),
  };
  const edits = Object.entries(targets)
    .map(([name, target]) => ({
      source: join(EDITS, feature, 'tests', name),
      target,
      featured: name === 'scenarios.js',
    }))
    .filter(({ source }) => existsSync(source));
  return { edits, notes: 'Wrote the action and one test for each scenario.' };
}

/** @param {Task} task */
function planFix({ feature, attempt }) {
  const paths = filesUnder(join(EDITS, feature, 'fix'));
  const featured = paths.find((path) => basename(path) === 'server.js') ?? paths[0];

  // A restarted run counts from 1 again, and must not repeat the mistake for ever.
  const isFirst = attempt === 1 && !existsSync(featured);
  const wrong = isFirst ? filesUnder(join(EDITS, feature, 'first-attempt')) : [];

  const edits = paths.map((path) => ({
    source: join(EDITS, feature, wrong.includes(path) ? 'first-attempt' : 'fix', path),
    target: path,
    featured: path === featured,
  }));
  const { fix, firstAttempt } = NOTES[feature];
  return { edits, notes: (isFirst && firstAttempt) || fix };
}

/** @param {Task} task */
function planChallenge({ feature, testFile }) {
  const folder = join(EDITS, feature, 'challenge');
  const tests = readFileSync(testFile, 'utf8');
  const source = filesUnder(folder)
    .map((name) => join(folder, name))
    .find((path) => !tests.includes(readFileSync(path, 'utf8')));

  if (!source) return { edits: [], notes: 'The replay has no further test for this feature.' };
  const edits = [{ source, target: testFile, featured: true, appends: true }];
  return { edits, notes: 'Added a test with values that the fix has not seen.' };
}

/** @param {Task} task */
function planRefactor({ feature }) {
  const edits = filesUnder(join(EDITS, feature, 'refactor')).map((path) => ({
    source: join(EDITS, feature, 'refactor', path),
    target: path,
    featured: true,
  }));
  return { edits, notes: NOTES[feature].refactor ?? 'The replay has no refactor for this feature.' };
}

/** @type {Map<string, (task: Task) => Plan>} */
const PLANNERS = new Map([
  ['bdd', planSpec],
  ['tests', planTests],
  ['fix', planFix],
  ['challenge', planChallenge],
  ['refactor', planRefactor],
]);

/**
 * @param {Task} task
 * @returns {Plan | undefined} Nothing for a feature or step without prepared edits.
 */
export function planStep(task) {
  const isKnown = Object.keys(NOTES).includes(task.feature);
  return isKnown ? PLANNERS.get(task.step)?.(task) : undefined;
}
