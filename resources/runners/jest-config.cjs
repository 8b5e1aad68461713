// The project's Jest config, narrowed to the plan's files, which run even where it leaves them out.
const { statSync } = require('node:fs');
const { createRequire } = require('node:module');
const path = require('node:path');
const { escapeGlob, expectRuns, plan } = require('./report.cjs');

/** @typedef {import('jest').Config & { rootDir: string }} Config */

// Package by package, since pnpm and Yarn let each see only its own dependencies.
const fromCli = createRequire(createRequire(require.main?.filename ?? __filename).resolve('jest-cli'));

/**
 * @param {string} place A config file, or a folder to search upwards from.
 * @returns {Promise<Config>}
 */
async function read(place) {
  const { readInitialOptions } = fromCli('jest-config');
  if (!readInitialOptions) throw new Error('TDAD needs Jest 29.3 or newer');
  return (await readInitialOptions(place, { skipMultipleConfigError: true })).config;
}

async function findConfig() {
  if (plan.config) return read(plan.config);
  const config = await read(plan.home);
  if (config.projects || plan.file.startsWith(path.join(plan.root, '.tdad/'))) return config;
  // A test that is kept in a folder with a config of its own goes by that.
  const nearest = await read(path.dirname(plan.file));
  return Object.keys(nearest).length > 1 ? nearest : config;
}

/**
 * @param {Config} config
 * @returns {Promise<Config[]>} The settings of each of its `projects`, as they were written.
 */
async function listProjects(config) {
  const resolve = (/** @type {string} */ place) => path.resolve(config.rootDir, place.replace('<rootDir>', '.'));
  const { options } = await fromCli('jest-config').normalize({ rootDir: config.rootDir, projects: config.projects }, {});
  /** @type {(string | Config)[]} With the globs expanded. */
  const entries = options.projects;
  const projects = await Promise.all(entries.map((entry) => {
    if (typeof entry !== 'string') return { ...entry, rootDir: resolve(entry.rootDir ?? '.') };
    // A glob may also match a README.
    return /\.([cm]?[jt]s|json)$/.test(entry) || statSync(resolve(entry)).isDirectory() ? read(resolve(entry)) : [];
  }));
  return projects.flat().map((each) => ({ ...each, projects: undefined }));
}

/**
 * @param {Config} project
 * @returns {Promise<string[]>} Those of the plan's files that it collects.
 */
async function collect(project) {
  const { options } = await fromCli('jest-config').normalize({ ...project }, {});
  const source = new (fromCli('@jest/core').SearchSource)({ config: options });
  return plan.files.filter((file) => source.isTestFilePath(file));
}

/**
 * For a file that no project collects: the nearest around it, else the first. A project with a
 * `runner` of its own does something else, such as linting.
 * @param {Config[]} projects
 * @param {string} file
 */
function adopt(projects, file) {
  const rank = (/** @type {Config} */ each) => (each.runner ? -1 : Number(file.startsWith(`${each.rootDir}/`)) * each.rootDir.length);
  return projects.reduce((best, each) => (rank(each) > rank(best) ? each : best));
}

/**
 * @param {Config} project
 * @param {string[]} files
 */
function narrow(project, files) {
  return {
    ...project,
    roots: [...(project.roots ?? [project.rootDir]), ...files.map((file) => path.dirname(file))],
    testMatch: files.map((file) => `**/${escapeGlob(path.relative(plan.root, file))}`),
    testRegex: [],
    testPathIgnorePatterns: [],
    // Not while coverage is measured, which has no say in the verdict and would count the canary.
    setupFilesAfterEnv: [...project.setupFilesAfterEnv ?? [], ...plan.coveredTests === null ? [path.join(__dirname, 'jest-setup.cjs')] : []],
    collectCoverageFrom: undefined,
  };
}

/** @param {Config} config */
async function narrowProjects(config) {
  const projects = await listProjects(config);
  /** @type {string[][]} The files of each. */
  const shares = await Promise.all(projects.map((each) => (each.runner ? [] : collect(each))));
  for (const file of plan.files) {
    const count = shares.filter((files) => files.includes(file)).length;
    if (count === 0) shares[projects.indexOf(adopt(projects, file))].push(file);
    expectRuns(file, count);
  }
  return { ...config, projects: projects.flatMap((each, i) => (shares[i].length > 0 ? narrow(each, shares[i]) : [])) };
}

module.exports = async () => {
  // A test.command starts in the root.
  process.chdir(plan.home);
  const config = await findConfig();
  return {
    ...(config.projects?.length ? await narrowProjects(config) : narrow(config, plan.files)),
    testSequencer: path.join(__dirname, 'jest-sequencer.cjs'),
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
