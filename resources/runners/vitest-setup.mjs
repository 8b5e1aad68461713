// Vitest counts a test's assertions, but does not tell its reporters.
import { afterEach, expect } from 'vitest';

afterEach(({ task }) => {
  // Concurrent tests share the counter.
  if (!task.concurrent) Object.assign(task.meta, { tdadAssertions: expect.getState().assertionCalls });
});
