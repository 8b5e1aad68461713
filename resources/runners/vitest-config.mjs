// The project's Vitest config, with the settings that hold for a whole run. Our reporter narrows each
// of its projects to the plan's files; see vitest-projects.cjs.
import { readdirSync } from 'node:fs';
import { createRequire } from 'node:module';
import path from 'node:path';
import { fileURLToPath } from 'node:url';

const here = path.dirname(fileURLToPath(import.meta.url));
// Vite bundles what a config imports, which would move these files.
const require = createRequire(import.meta.url);
/** @type {import('./report.cjs')} */
const { plan } = require('./report.cjs');
/** @type {import('./vitest-projects.cjs')} */
const { isolate } = require('./vitest-projects.cjs');

// Vitest would run the slowest files first, but a test may meet the data of those before it.
class Sequencer {
  /** @param {any[]} files Pairs of a project and a path, up to version 2. */
  sort(files) {
    const placeOf = (/** @type {any} */ file) => plan.files.indexOf(file.moduleId ?? file[1]);
    return [...files].sort((a, b) => placeOf(a) - placeOf(b));
  }
}

/**
 * Up to version 3, Vitest looks for this file beside its config, which is now ours.
 * @param {any} test The project's settings.
 */
function findWorkspace(test) {
  const name = readdirSync(plan.home).find((each) => /^vitest\.(workspace|projects)\.([cm]?[jt]s|json)$/.test(each));
  if (!name || test.projects || test.workspace) return {};
  const { version } = createRequire(process.argv[1])('vitest/package.json');
  return parseInt(version, 10) < 4 ? { workspace: path.join(plan.home, name) } : {};
}

/** @param {import('vite').ConfigEnv} env */
export default async (env) => {
  // A test.command starts in the root.
  process.chdir(plan.home);
  // @ts-expect-error TDAD writes this file for each run.
  const { default: project } = await import('./project-config.mjs');
  const config = await (typeof project === 'function' ? project(env) : project);
  const test = { ...config.test };
  for (const name of ['root', 'shard', 'changed', 'outputFile']) delete test[name];
  return {
    ...config,
    root: path.resolve(plan.home, config.test?.root ?? config.root ?? ''),
    test: {
      ...test,
      ...findWorkspace(test),
      ...(plan.files.length > 1 && { ...isolate(test.poolOptions), sequence: { ...test.sequence, sequencer: Sequencer } }),
      bail: 0,
      dangerouslyIgnoreUnhandledErrors: false,
      silent: false,
      update: false,
      reporters: ['default', path.join(here, 'vitest-reporter.cjs')],
      coverage: plan.coveredTests === null ? { enabled: false } : {
        enabled: true,
        provider: plan.coverageProvider,
        all: false,
        allowExternal: true,
        reporter: ['json'],
        reportOnFailure: true,
        reportsDirectory: path.join(here, 'coverage'),
      },
    },
  };
};
