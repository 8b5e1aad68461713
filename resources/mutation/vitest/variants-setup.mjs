// Runs before each variant, which must load the app anew. One failed test decides it.
import { afterEach, beforeEach, vi } from 'vitest';

vi.useRealTimers();
vi.restoreAllMocks();
vi.unstubAllEnvs();
vi.unstubAllGlobals();
vi.resetModules();

let hasFailed = false;

beforeEach((context) => {
  if (hasFailed) context.skip();
});

afterEach(({ task }) => {
  hasFailed ||= task.result?.state === 'fail';
});
