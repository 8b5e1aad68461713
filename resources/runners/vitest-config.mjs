// The project's Vitest config, narrowed to the plan's files, which run even where it leaves them out.
import { createRequire } from 'node:module';
import path from 'node:path';
import { fileURLToPath } from 'node:url';
// @ts-expect-error TDAD writes this file for each run.
import project from './project-config.mjs';

const here = path.dirname(fileURLToPath(import.meta.url));
/** @type {import('./report.cjs')} Vite bundles what a config imports, which would move its files. */
const { escapeGlob, plan } = createRequire(import.meta.url)('./report.cjs');

// Vitest would run the slowest files first, but a test may meet the data of those before it.
class Sequencer {
  /** @param {any[]} files Pairs of a project and a path, up to version 2. */
  sort(files) {
    const placeOf = (/** @type {any} */ file) => plan.files.indexOf(file.moduleId ?? file[1]);
    return [...files].sort((a, b) => placeOf(a) - placeOf(b));
  }
}

/** @param {any} test The project's settings. */
function share({ sequence, poolOptions = {} }) {
  const isolated = { isolate: true, singleFork: false, singleThread: false, minForks: 1, maxForks: 1, minThreads: 1, maxThreads: 1 };
  return {
    dir: plan.root,
    include: plan.files.map((file) => escapeGlob(path.relative(plan.root, file))),
    isolate: true,
    fileParallelism: false,
    sequence: { ...sequence, sequencer: Sequencer },
    poolOptions: Object.fromEntries(Object.entries(poolOptions).map(([pool, options]) => [pool, { ...options, ...isolated }])),
  };
}

/** @param {import('vite').ConfigEnv} env */
export default async (env) => {
  const config = await (typeof project === 'function' ? project(env) : project);
  const test = { ...config.test };
  for (const name of ['root', 'projects', 'workspace', 'includeSource', 'shard', 'changed', 'outputFile']) delete test[name];
  return {
    ...config,
    root: plan.root,
    test: {
      ...test,
      dir: path.dirname(plan.file),
      include: [escapeGlob(path.basename(plan.file))],
      ...(plan.files.length > 1 && share(test)),
      exclude: [],
      testNamePattern: plan.coveredTests ?? undefined,
      allowOnly: false,
      bail: 0,
      dangerouslyIgnoreUnhandledErrors: false,
      silent: false,
      update: false,
      reporters: ['default', path.join(here, 'vitest-reporter.cjs')],
      setupFiles: [test.setupFiles ?? [], path.join(here, 'vitest-setup.mjs')].flat(),
      coverage: plan.coveredTests === null ? { enabled: false } : {
        enabled: true,
        provider: plan.coverageProvider,
        all: false,
        reporter: ['json'],
        reportOnFailure: true,
        reportsDirectory: path.join(here, 'coverage'),
      },
    },
  };
};
