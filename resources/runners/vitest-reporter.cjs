const path = require('node:path');
const report = require('./report.cjs');
const { narrow } = require('./vitest-projects.cjs');

/** @typedef {import('vitest', { with: { 'resolution-mode': 'import' } }).RunnerTask} Task */

/** @param {any} error */
function describe(error) {
  if (typeof error?.message !== 'string') return report.describe(error);
  const frames = error.stacks?.map((/** @type {any} */ frame) => `    at ${frame.method || '?'} (${frame.file}:${frame.line}:${frame.column})`);
  // Unlike `stack`, these have been through the source maps.
  const stack = frames?.length ? frames : String(error.stack).split('\n').filter((line) => /^\s+at /.test(line));
  const { id, frame } = error.__vitest_rollup_error__ ?? error;
  return [`${error.name}: ${error.message}`, id, error.diff, frame, ...stack].filter(Boolean).join('\n');
}

/**
 * @param {Task & { fails?: boolean }} test
 * @returns {import('./report.cjs').Outcome}
 */
function judge({ mode, result, fails }) {
  if (mode === 'skip' || mode === 'todo' || result?.state === 'skip') return 'skipped';
  if (result?.state !== 'pass' && result?.state !== 'fail') return 'unfinished';
  if (fails) return 'expected-to-fail';
  if (result.state === 'fail') return 'failed';
  return result.retryCount ? 'flaky' : 'passed';
}

module.exports = class {
  /** @type {Map<string | undefined, string>} By test. */
  outputs = new Map();
  /** @type {Set<string>} The files that have been reported, by an id that differs between projects. */
  added = new Set();
  hasEnded = false;

  /** @param {any} vitest */
  async onInit(vitest) {
    await narrow(vitest, path.join(__dirname, 'vitest-setup.mjs'));
  }

  /** @param {{ taskId?: string, content: string }} log */
  onUserConsoleLog({ taskId, content }) {
    this.outputs.set(taskId, report.keepEnd((this.outputs.get(taskId) ?? '') + content));
  }

  /**
   * @param {Task} task
   * @param {string[]} titles
   * @param {string} hookError Of a group around it, which kept it from running.
   * @returns {boolean} Whether a test was given that error.
   */
  walk(task, titles, hookError) {
    const error = task.result?.errors?.map(describe).join('\n\n') ?? '';
    if (!('tasks' in task)) {
      const wasKeptBack = hookError !== '' && ['skipped', 'unfinished'].includes(judge(task));
      report.addTest({
        titles,
        outcome: wasKeptBack ? 'failed' : judge(task),
        error: wasKeptBack ? hookError : error,
        output: this.outputs.get(task.id),
        durationMs: task.result?.duration,
        assertions: /** @type {{ tdadAssertions?: number }} */ (task.meta).tdadAssertions,
      });
      return wasKeptBack;
    }
    const isTold = task.tasks.map((child) => this.walk(child, [...titles, child.name], error || hookError)).includes(true);
    if (error && !isTold && !error.includes('No test suite found')) report.addError(error);
    return isTold;
  }

  /** @param {Task & { filepath?: string, projectName?: string }} file */
  addFile(file) {
    if (this.added.has(file.id)) return;
    this.added.add(file.id);
    report.addFile(String(file.filepath), file.projectName, () => this.walk(file, [], ''));
  }

  /**
   * From version 3.
   * @param {{ task: Task }} module
   */
  onTestModuleEnd(module) {
    if (report.plan.files.length > 1) this.addFile(module.task);
  }

  /**
   * Up to version 3.
   * @param {Task[]} files
   * @param {unknown[]} errors
   */
  onFinished(files = [], errors = []) {
    if (this.hasEnded) return;
    this.hasEnded = true;
    files.forEach((file) => this.addFile(file));
    errors.forEach((error) => report.addError(describe(error)));
    report.end();
  }

  /**
   * From version 3.
   * @param {{ task: Task }[]} modules
   * @param {unknown[]} errors
   */
  onTestRunEnd(modules, errors) {
    this.onFinished(modules.map((each) => each.task), errors);
  }
};
