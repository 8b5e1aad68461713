// Gives each of the plan's files to the Vitest projects that would run it, and leaves them no other.
// A config without projects is one project.
const path = require('node:path');
const { escapeGlob, expectRuns, plan } = require('./report.cjs');

/**
 * Its settings for a process that several files share, in which each must still have its own context.
 * @param {Record<string, object>} [poolOptions]
 */
function isolate(poolOptions) {
  const isolated = { isolate: true, singleFork: false, singleThread: false, minForks: 1, maxForks: 1, minThreads: 1, maxThreads: 1 };
  const pools = poolOptions && Object.entries(poolOptions).map(([pool, options]) => [pool, { ...options, ...isolated }]);
  return { isolate: true, fileParallelism: false, ...(pools && { poolOptions: Object.fromEntries(pools) }) };
}

/**
 * For a file that no project collects: the nearest around it, else the first that needs no browser.
 * @param {any[]} projects
 * @param {string} file
 */
function adopt(projects, file) {
  const rank = (/** @type {any} */ { config }) => (config.browser?.enabled ? -1 : Number(file.startsWith(`${config.root}/`)) * config.root.length);
  return projects.reduce((best, each) => (rank(each) > rank(best) ? each : best));
}

/**
 * @param {any} vitest Before it looks for files.
 * @param {string} [setupFile] To run after the project's own.
 */
async function narrow({ projects }, setupFile) {
  /** @type {string[][]} */
  const collected = projects.length === 1 ? [[]] : await Promise.all(projects.map(
    (/** @type {any} */ each) => each.globFiles(each.config.include, each.config.exclude, each.config.dir || each.config.root)));
  const owners = plan.files.map((file) => {
    const found = projects.filter((/** @type {any} */ _, /** @type {number} */ i) => collected[i].includes(file));
    expectRuns(file, found.length);
    return found.length > 0 ? found : [adopt(projects, file)];
  });
  for (const project of projects) {
    const { config } = project;
    const files = plan.files.filter((_, i) => owners[i].includes(project));
    Object.assign(config, plan.files.length > 1 && isolate(config.poolOptions), {
      dir: plan.root,
      include: files.length > 0 ? files.map((file) => escapeGlob(path.relative(plan.root, file))) : ['.tdad/no-file'],
      exclude: [],
      includeSource: [],
      testNamePattern: plan.coveredTests === null ? undefined : new RegExp(plan.coveredTests),
      allowOnly: false,
      bail: 0,
      setupFiles: [...config.setupFiles, ...setupFile ? [setupFile] : []],
    });
  }
}

module.exports = { isolate, narrow };
