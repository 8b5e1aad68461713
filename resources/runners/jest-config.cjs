// The project's Jest config, narrowed to the plan's files, which run even where it leaves them out.
const { createRequire } = require('node:module');
const path = require('node:path');
const { escapeGlob, plan } = require('./report.cjs');

/** @typedef {import('jest').Config & { rootDir: string }} Config */

/**
 * @param {string} place A config file, or a folder to search upwards from.
 * @returns {Promise<Config>}
 */
async function read(place) {
  // Package by package, since pnpm lets each see only its own dependencies.
  const cli = createRequire(require.main?.filename ?? __filename).resolve('jest-cli');
  const { readInitialOptions } = createRequire(cli)('jest-config');
  if (!readInitialOptions) throw new Error('TDAD needs Jest 29.3 or newer');
  return (await readInitialOptions(place, { skipMultipleConfigError: true })).config;
}

async function findConfig() {
  // A test that is kept in a package of a monorepo goes by that package's config.
  if (!plan.file.startsWith(path.join(plan.root, '.tdad/'))) {
    const nearest = await read(path.dirname(plan.file));
    if (Object.keys(nearest).length > 1 && !nearest.projects) return nearest;
  }
  const { projects, ...config } = await read(plan.root);
  const first = projects?.find((project) => typeof project === 'object');
  return { ...config, ...first, rootDir: path.resolve(config.rootDir, String(first?.rootDir ?? '').replace('<rootDir>', '.')) };
}

module.exports = async () => {
  const config = await findConfig();
  return {
    ...config,
    roots: [...(config.roots ?? [config.rootDir]), ...plan.files.map((file) => path.dirname(file))],
    testMatch: plan.files.map((file) => `**/${escapeGlob(path.basename(file))}`),
    testSequencer: path.join(__dirname, 'jest-sequencer.cjs'),
    // Not while coverage is measured, which has no say in the verdict and would count the canary.
    setupFilesAfterEnv: [...config.setupFilesAfterEnv ?? [], ...plan.coveredTests === null ? [path.join(__dirname, 'jest-setup.cjs')] : []],
    testRegex: [],
    testPathIgnorePatterns: [],
    testNamePattern: plan.coveredTests ?? undefined,
    testResultsProcessor: undefined,
    bail: 0,
    // Either would keep the console's output from the reporter.
    silent: false,
    verbose: false,
    reporters: ['default', path.join(__dirname, 'jest-reporter.cjs')],
    collectCoverage: plan.coveredTests !== null,
    collectCoverageFrom: undefined,
    coverageDirectory: path.join(__dirname, 'coverage'),
    coverageReporters: ['json'],
    coverageThreshold: undefined,
  };
};
