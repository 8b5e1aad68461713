// Written by TDAD, which replaces it before each run. Keep your own fixtures in another file.
// Playwright loads this syntax in CommonJS projects too.
import { execFileSync, spawn, spawnSync } from 'node:child_process';
import { existsSync, readFileSync, readdirSync } from 'node:fs';
import { createRequire } from 'node:module';
import { delimiter, dirname, join, resolve } from 'node:path';
import { runInNewContext } from 'node:vm';
import { test as base, expect } from '@playwright/test';

// Each run of TDAD puts it there. Without it the tests work the same, and leave no evidence.
const RECORDER = '.tdad/state/node_modules/tdad/recorder.cjs';
const METHODS = /** @type {const} */ (['get', 'post', 'put', 'delete', 'patch', 'head', 'fetch']);

/**
 * @typedef {Pick<import('@playwright/test').APIRequestContext, typeof METHODS[number]>} Requests
 * @typedef {import('@playwright/test').PlaywrightTestArgs} TestArgs
 * @typedef {import('@playwright/test').PlaywrightWorkerArgs} WorkerArgs
 * @typedef {{actionResult?: unknown, apiRequests: object[], consoleLogs: object[], pageErrors: object[], pageRequests?: Requests}} Notes
 * @typedef {Record<string, (...parameters: unknown[]) => Promise<void>>} Recorder
 * @typedef {object} Trace
 * @property {(value: unknown) => void} setActionResult
 * @property {(entry: object) => void} addApiRequest
 * @property {(entry: object) => void} addConsoleLog
 * @property {(entry: object) => void} addPageError
 * @property {Requests} request
 */

/** @type {(folder: string, file: string) => string | undefined} */
function findAbove(folder, file) {
  if (existsSync(join(folder, file))) return join(folder, file);
  return dirname(folder) === folder ? undefined : findAbove(dirname(folder), file);
}

// Without TDAD: `npx playwright test` gets the servers of .tdad/config.json, unless Playwright's own
// config says where the app is. The first process starts them, and its workers inherit the addresses.

/**
 * @typedef {object} Settings
 * @property {Record<string, {command?: string, url?: string, readyPath?: string}>} [servers]
 * @property {{before?: string, after?: string, browserPath?: string}} [test]
 * @property {{env?: Record<string, string>}} [worktree]
 * @typedef {{baseURL?: string, ready: string[], browsers: string[]}} App
 */

const APP = 'TDAD_STANDALONE';
const SLOT = '17';
const START_SECONDS = 120;
const PRINT_PORT = "const s = require('net').createServer().listen(0, () => s.close(void console.log('%s', s.address().port)))";

/** @param {string} root */
function configSaysWhere(root) {
  const named = process.argv.findIndex((word) => /^(-c|--config)(=|$)/.test(word));
  const place = named < 0 ? root : resolve(process.argv[named].split('=')[1] ?? process.argv[named + 1]);
  const files = /\.[cm]?[jt]s$/.test(place) ? [place]
    : readdirSync(place).filter((name) => name.startsWith('playwright.config.')).map((name) => join(place, name));
  return files.some((file) => /^(?!\s*(\/\/|\/?\*)).*\b(baseURL|webServer)\b/m.test(readFileSync(file, 'utf8')));
}

/** @type {(root: string, command: string | undefined) => void} */
function runHook(root, command) {
  if (command && spawnSync(command, { cwd: root, shell: true, stdio: ['ignore', 2, 2] }).status !== 0) {
    throw new Error(`This command of .tdad/config.json failed: ${command}`);
  }
}

/** @type {(root: string, settings: Settings) => App} */
function startApp(root, { servers, test: hooks, worktree }) {
  const all = Object.entries(servers ?? {}).map(([name, server]) => {
    const port = server.command ? execFileSync(process.execPath, ['-e', PRINT_PORT], { encoding: 'utf8' }).trim() : '';
    return { ...server, name, port, url: server.url ?? `http://localhost:${port}` };
  });
  for (const [name, value] of Object.entries({ ...worktree?.env, TDAD_SLOT: SLOT })) process.env[name] = value.replaceAll('{slot}', SLOT);
  for (const { name, url } of all) process.env[`TDAD_URL_${name.toUpperCase().replace(/[^A-Z0-9]/g, '_')}`] = url;
  runHook(root, hooks?.before);

  const started = all.filter(({ command }) => command).map(({ name, command, port }) => spawn(String(command).replaceAll('{port}', port), {
    cwd: root, shell: true, detached: true, stdio: ['ignore', 'ignore', 2], env: { ...process.env, PORT: port },
  }).on('exit', (code) => {
    if (!code) return;
    console.error(`The server “${name}” of .tdad/config.json ended with ${code}.`);
    process.exit(1);
  }));
  for (const server of started) server.unref();
  process.on('exit', () => {
    for (const server of started) {
      try {
        process.kill(-Number(server.pid));
      } catch {
        // It has ended already.
      }
    }
    runHook(root, hooks?.after);
  });
  return {
    baseURL: (all.find(({ name }) => name === 'ui') ?? all[0])?.url,
    ready: all.filter(({ command }) => command).map(({ url, readyPath }) => url + (readyPath ?? '/')),
    browsers: [hooks?.browserPath ?? [], 'chromium', 'chromium-browser', 'google-chrome'].flat(),
  };
}

/** @returns {App | undefined} */
function findApp() {
  const file = findAbove(process.cwd(), '.tdad/config.json');
  // An editor lists tests in a child process.
  const onlyLists = process.argv.includes('--list') || (process.send && !process.env.TEST_WORKER_INDEX);
  if (process.env.TDAD_PLAN || !file || onlyLists) return undefined;

  const root = dirname(dirname(file));
  // The settings may have comments, which JSON.parse() refuses.
  process.env[APP] ??= JSON.stringify(configSaysWhere(root) ? null : startApp(root, runInNewContext(`(${readFileSync(file, 'utf8')}\n)`)));
  return JSON.parse(process.env[APP]) ?? undefined;
}

/** @param {string} url */
async function awaitAnswer(url) {
  const deadline = Date.now() + START_SECONDS * 1000;
  while (!await fetch(url, { redirect: 'manual', signal: AbortSignal.timeout(START_SECONDS * 1000) }).catch(() => null)) {
    if (Date.now() > deadline) throw new Error(`A server of .tdad/config.json does not answer at ${url}`);
    await new Promise((done) => setTimeout(done, 50));
  }
}

/** @type {(app: App) => import('@playwright/test').Fixtures<{}, {tdadServers: void}, import('@playwright/test').PlaywrightTestOptions, WorkerArgs & import('@playwright/test').PlaywrightWorkerOptions>} */
const standaloneFixtures = ({ baseURL: served, ready, browsers }) => ({
  baseURL: ({ baseURL }, use) => use(baseURL ?? served),

  // eslint-disable-next-line no-empty-pattern -- Playwright reads a fixture's needs from this pattern
  tdadServers: [async ({}, use) => {
    await Promise.all(ready.map(awaitAnswer));
    await use();
  }, { scope: 'worker', auto: true, timeout: 0, box: true }],

  launchOptions: [({ launchOptions, playwright, browserName }, use, { project }) => {
    const needsBrowser = browserName === 'chromium' && !project.use.channel && !existsSync(playwright.chromium.executablePath());
    const places = browsers.flatMap((name) => String(process.env.PATH).split(delimiter).map((folder) => resolve(folder, name)));
    return use({ executablePath: needsBrowser ? places.find((each) => existsSync(each)) : undefined, ...launchOptions });
  }, { scope: 'worker' }],
});

// Evidence

// Recording takes none of a test's time, and stays out of its report.
const ASIDE = { timeout: 0, box: true };

/** @type {import('@playwright/test').Fixtures<{tdadTrace: Trace, tdadNotes: Notes}, {tdadRecorder: Recorder | null}, TestArgs, WorkerArgs>} */
const fixtures = {
  tdadRecorder: [async ({ playwright }, use, workerInfo) => {
    const file = process.env.TDAD_CAPTURE !== 'off' && findAbove(workerInfo.project.testDir, RECORDER);
    const recorder = file ? createRequire(file)(file).start(playwright, workerInfo) : null;
    await use(recorder);
    await recorder?.stop();
  }, { scope: 'worker', ...ASIDE }],

  tdadNotes: [async ({ tdadRecorder }, use, testInfo) => {
    const notes = { apiRequests: [], consoleLogs: [], pageErrors: [] };
    await tdadRecorder?.beginTest(testInfo);
    await use(notes);
    await tdadRecorder?.endTest(notes);
  }, { auto: true, ...ASIDE }],

  // Overriding these, unlike depending on them, starts no browser for a test that needs none.
  browser: [async ({ browser, tdadRecorder }, use) => {
    tdadRecorder?.watchBrowser(browser);
    await use(browser);
  }, { scope: 'worker', ...ASIDE }],

  context: [async ({ context, tdadRecorder, tdadNotes }, use) => {
    tdadNotes.pageRequests = context.request;
    await use(context);
    await tdadRecorder?.lookAtPages();
  }, { scope: 'test', ...ASIDE }],

  tdadTrace: async ({ request, tdadNotes: notes }, use) => {
    /** @param {typeof METHODS[number]} method */
    const delegate = (method) => (/** @type {string} */ url, /** @type {object} */ options) => (notes.pageRequests ?? request)[method](url, options);
    await use({
      setActionResult: (value) => void (notes.actionResult = value),
      addApiRequest: (entry) => void notes.apiRequests.push(entry),
      addConsoleLog: (entry) => void notes.consoleLogs.push(entry),
      addPageError: (entry) => void notes.pageErrors.push(entry),
      request: /** @type {Requests} */ (Object.fromEntries(METHODS.map((method) => [method, delegate(method)]))),
    });
  },
};

const app = findApp();

export const test = (app ? base.extend(standaloneFixtures(app)) : base).extend(fixtures);
export { expect };
