// TDAD's Vitest config, changed to run the test file once for each variant; see variants.cjs.
import { createRequire } from 'node:module';
import path from 'node:path';
import { fileURLToPath } from 'node:url';
// @ts-expect-error TDAD copies this file beside that one.
import single from './vitest-config.mjs';

const here = path.dirname(fileURLToPath(import.meta.url));
/** @type {import('../variants.cjs')} */
const variants = createRequire(import.meta.url)('./variants.cjs');
/** @type {import('../../runners/vitest-projects.cjs')} */
const { narrow } = createRequire(import.meta.url)('./vitest-projects.cjs');

class Sequencer {
  /** @param {unknown[]} files */
  sort(files) {
    return Array(variants.count).fill(files[0]);
  }
}

/** @type {(task: any) => any[]} */
const listTests = (task) => task.tasks?.flatMap(listTests) ?? [task];

class Reporter {
  /** @type {any} */
  vitest;
  isOpen = false;

  /** @param {any} vitest */
  async onInit(vitest) {
    // Before version 3, reporters hear of a file only when all have run. Projects would not get the
    // settings below. Each variant then has a run of its own.
    if (!vitest.invalidateFile || !vitest.projects[0].isRootProject() || vitest.projects.length > 1) process.exit(1);
    this.vitest = vitest;
    await narrow(vitest);
  }

  /** @param {any} [file] Version 3 tells of no end if the file did not load. */
  close(file) {
    if (this.isOpen) variants.write({ tests: file?.tasks.flatMap(listTests).length ?? 0, passed: file?.result?.state === 'pass' });
    this.isOpen = false;
  }

  // The worker waits for this, before it loads the file again.
  onTestModuleQueued() {
    this.close();
    this.isOpen = true;
    variants.applyNext().forEach((file) => this.vitest.invalidateFile(file));
  }

  /** @param {{ task: any }} module */
  onTestModuleEnd({ task }) {
    this.close(task);
  }

  /**
   * @param {unknown} _
   * @param {unknown[]} errors
   */
  onTestRunEnd(_, errors) {
    this.close();
    variants.write({ strayErrors: errors.length });
  }
}

/** @param {import('vite').ConfigEnv} env */
export default async (env) => {
  const config = await single(env);
  const oneWorker = { isolate: true, singleFork: true, singleThread: true };
  return {
    ...config,
    test: {
      ...config.test,
      // Up to version 3, one worker resets its modules by itself. Later, the set-up file does.
      poolOptions: { forks: { ...config.test.poolOptions?.forks, ...oneWorker }, threads: { ...config.test.poolOptions?.threads, ...oneWorker } },
      isolate: false,
      fileParallelism: false,
      sequence: { ...config.test.sequence, sequencer: Sequencer, setupFiles: 'list' },
      setupFiles: [path.join(here, 'variants-setup.mjs'), config.test.setupFiles ?? []].flat(),
      reporters: [new Reporter()],
      provide: { ...config.test.provide, tdadEditedFiles: variants.files },
      retry: 0,
      silent: true,
    },
  };
};
