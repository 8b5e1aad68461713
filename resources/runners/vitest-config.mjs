// The project's Vitest config, narrowed to one file, which runs even where that config leaves it out.
import { createRequire } from 'node:module';
import path from 'node:path';
import { fileURLToPath } from 'node:url';
// @ts-expect-error TDAD writes this file for each run.
import project from './project-config.mjs';

const here = path.dirname(fileURLToPath(import.meta.url));
/** @type {import('./report.cjs')} Vite bundles what a config imports, which would move its files. */
const { escapeGlob, plan } = createRequire(import.meta.url)('./report.cjs');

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
