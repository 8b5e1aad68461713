// Runs before each variant, which must load the app anew. One failed test decides it.
import { afterEach, beforeEach, inject, vi } from 'vitest';

vi.useRealTimers();
vi.restoreAllMocks();
vi.unstubAllEnvs();
vi.unstubAllGlobals();
vi.resetModules();

// From version 4, the worker also keeps each module's code.
const modules = /** @type {any} */ (globalThis).__vitest_worker__?.evaluatedModules;
for (const file of /** @type {(key: string) => string[]} */ (inject)('tdadEditedFiles')) {
  modules?.getModulesByFile(file)?.forEach((/** @type {unknown} */ module) => modules.invalidateModule(module));
}

let hasFailed = false;

beforeEach((context) => {
  if (hasFailed) context.skip();
});

afterEach(({ task }) => {
  hasFailed ||= task.result?.state === 'fail';
});
