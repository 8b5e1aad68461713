import { defineConfig } from '@playwright/test';

export default defineConfig({
  testDir: './workflows',
  outputDir: './test-results/playwright',
  workers: 1,
  // Generous for the sake of busy machines. A missing feature fails without waiting for either.
  timeout: 90_000,
  expect: { timeout: 30_000 },
  use: {
    // For runs by hand, beside `npm start`. TDAD starts a server of its own.
    baseURL: 'http://127.0.0.1:3000',
  },
});
