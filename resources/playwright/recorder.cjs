// Gathers evidence in one Playwright worker, for tdad-fixtures.js. Nothing here may throw into a
// test, or change what a test sees.
const { appendFileSync, mkdirSync, writeFileSync } = require('node:fs');
const path = require('node:path');
const { attempt, keepStart } = require('./bounds.cjs');
const { watchCoverage } = require('./browser-coverage.cjs');
const { Sources } = require('./executed.cjs');
const { Mask } = require('./mask.cjs');
const { photograph, portray, watchComplaints } = require('./pages.cjs');
const { Recording } = require('./recording.cjs');
const { watchRequestContext, watchTraffic } = require('./requests.cjs');
const { ServerWatch } = require('./server-watch.cjs');
const { textOf, writeTrace } = require('./trace.cjs');

/**
 * @typedef {import('@playwright/test').Page} Page
 * @typedef {{workerIndex: number, tests: Record<string, {title: string, executed: import('./executed.cjs').ExecutedFile[]}>}} WorkerCoverage
 */

// There is none under a plain `npx playwright test`.
const plan = process.env.TDAD_PLAN ? require('./plan.cjs') : undefined;
const ROOT = path.resolve(__dirname, '../../../..');

/**
 * Has `after` see what a method gives before its caller does.
 * @type {(object: any, method: string, after: (result: any) => unknown) => void}
 */
function afterEachCall(object, method, after) {
  const original = object[method];
  object[method] = async (/** @type {unknown[]} */ ...parameters) => {
    const result = await original.apply(object, parameters);
    await attempt(async () => after(result));
    return result;
  };
}

/**
 * Has a method wait for `before`. With nothing to wait for, the call is passed on at once.
 * @type {(object: any, method: string, before: () => Promise<unknown> | undefined) => void}
 */
function beforeEachCall(object, method, before) {
  const original = object[method];
  object[method] = async (/** @type {unknown[]} */ ...parameters) => {
    const waiting = before();
    if (waiting) await waiting;
    return await original.apply(object, parameters);
  };
}

/** @param {string} testFile */
function findDebugFolder(testFile) {
  const below = path.relative(path.join(ROOT, '.tdad/workflows'), path.dirname(testFile));
  return plan?.debugFolders[testFile] ?? path.join(ROOT, '.tdad/debug', below.startsWith('..') ? path.basename(testFile) : below);
}

class Recorder {
  /** @type {Recording | undefined} */
  recording;
  /** @type {Map<Page, (() => Promise<unknown>) | undefined>} Open pages, and what takes their coverage. */
  pages = new Map();
  /** @type {((recording: Recording) => Promise<void>) | undefined} */
  endServerWatch;
  hasLooked = false;
  mask = new Mask(ROOT, plan?.files);
  sources = new Sources(ROOT);
  servers = plan && new ServerWatch(plan.serverFolder);
  current = () => this.recording;

  /**
   * @param {import('@playwright/test').PlaywrightWorkerArgs['playwright']} playwright
   * @param {import('@playwright/test').WorkerInfo} workerInfo
   */
  constructor(playwright, workerInfo) {
    const { baseURL = '', extraHTTPHeaders = {}, httpCredentials } = workerInfo.project.use;
    /** @type {WorkerCoverage} */
    this.coverage = { workerIndex: workerInfo.workerIndex, tests: {} };
    this.host = URL.canParse(baseURL) ? new URL(baseURL).hostname : '';
    this.mask.learnFromHeaders(extraHTTPHeaders);
    this.mask.learn(httpCredentials?.password ?? '');
    afterEachCall(playwright.request, 'newContext', (requests) => watchRequestContext(requests, this.current));

    /** @type {import('./report-caught.cjs').CaughtHook} */
    const hook = {
      error: (thrown) => this.recording?.addCaught(thrown),
      refusal: (result) => (this.recording ? (this.recording.refusal = result) : result),
    };
    Object.defineProperty(globalThis, '__tdadCaught', { value: hook, configurable: true });
  }

  /** @param {string} url */
  isAppScript = (url) => URL.canParse(url) && !url.includes('/node_modules/')
    && (/^(file|webpack)/.test(url) || (url.startsWith('http') && [this.host, 'localhost', '127.0.0.1', '[::1]'].includes(new URL(url).hostname)));

  /** @param {import('@playwright/test').Browser} browser */
  watchBrowser(browser) {
    const hasCoverage = browser.browserType().name() === 'chromium' && plan?.coverage !== false;
    afterEachCall(browser, 'newContext', (/** @type {import('@playwright/test').BrowserContext} */ context) => {
      /** @type {WeakMap<Page, Promise<unknown>>} */
      const starts = new WeakMap();
      watchComplaints(context, this.current);
      watchRequestContext(context.request, this.current);
      context.on('page', (page) => starts.set(page, attempt(() => this.watchPage(page, hasCoverage))));
      afterEachCall(context, 'newPage', (page) => starts.get(page));
      beforeEachCall(context, 'close', () => (this.hasLooked ? undefined : Promise.all(context.pages().map((page) => this.pages.get(page)?.()))));
      return watchTraffic(context, this.current);
    });
  }

  /** @type {(page: Page, hasCoverage: boolean) => Promise<void>} */
  async watchPage(page, hasCoverage) {
    this.pages.set(page, undefined);
    page.on('close', () => this.pages.delete(page));
    if (!hasCoverage) return;

    const take = await watchCoverage(page, this.isAppScript, this.current);
    if (!page.isClosed()) this.pages.set(page, take);
    for (const method of ['goto', 'reload', 'goBack', 'goForward', 'close']) {
      beforeEachCall(page, method, () => (page.url() === 'about:blank' ? undefined : attempt(take, 1000)));
    }
  }

  /** @param {import('@playwright/test').TestInfo} testInfo */
  async beginTest(testInfo) {
    this.recording = new Recording(testInfo, this.mask);
    this.hasLooked = false;
    this.endServerWatch = await attempt(async () => this.servers?.begin(), 10000);
  }

  /** The last chance, before their context closes. */
  async lookAtPages() {
    const { recording } = this;
    if (!recording || this.hasLooked) return;
    this.hasLooked = true;
    const open = [...this.pages.keys()];
    const shown = open.filter((page) => page.url() !== 'about:blank').at(-1);
    await Promise.all([
      ...open.map((page) => this.pages.get(page)?.()),
      recording.hasFailed && open.length > 0 && attempt(() => portray(shown ?? open[0], recording), 20000),
      !recording.hasFailed && shown && process.env.TDAD_SCREENSHOTS === 'on' && photograph(shown, recording),
    ]);
    await recording.settle();
  }

  /** @param {{actionResult?: unknown, apiRequests: any[], consoleLogs: any[], pageErrors: any[]}} notes What the test told tdadTrace. */
  async endTest(notes) {
    const { recording } = this;
    if (!recording) return;
    await this.lookAtPages();
    this.recording = undefined;
    await attempt(async () => this.endServerWatch?.(recording), 15000);
    await attempt(async () => addNotes(recording, notes));
    await attempt(async () => {
      const { testInfo } = recording;
      const executed = await this.sources.listExecuted(recording.covered);
      if (testInfo.retry === 0) this.coverage.tests[testInfo.testId] = { title: testInfo.title, executed };
      writeTrace(findDebugFolder(testInfo.file), recording, this.sources, notes.actionResult ?? (recording.hasFailed ? recording.refusal : undefined));
    }, 60000);
    if (plan) await attempt(async () => this.shareSecrets(recording, plan.serverFolder));
  }

  /**
   * Playwright prints the errors, and TDAD stores the servers' output, so both need what was learned.
   * @type {(recording: Recording, folder: string) => void}
   */
  shareSecrets({ testInfo }, folder) {
    for (const error of testInfo.errors) {
      error.message &&= this.mask.text(error.message);
      error.stack &&= this.mask.text(error.stack);
    }
    appendFileSync(path.join(folder, 'secrets'), this.mask.takeNews().map((value) => `${value}\n`).join(''), { mode: 0o600 });
  }

  async stop() {
    await attempt(async () => {
      mkdirSync(path.join(ROOT, '.tdad/coverage'), { recursive: true });
      writeFileSync(path.join(ROOT, `.tdad/coverage/coverage-worker-${this.coverage.workerIndex}.json`), JSON.stringify(this.coverage));
    });
  }
}

/** @type {(recording: Recording, notes: {apiRequests: any[], consoleLogs: any[], pageErrors: any[]}) => void} */
function addNotes(recording, { apiRequests, consoleLogs, pageErrors }) {
  const bodyOf = (/** @type {unknown} */ value) => (value === undefined || value === null ? undefined : keepStart(String(textOf(value)), 2 ** 16));
  for (const { method = 'GET', url, status, error, requestBody, responseBody } of apiRequests) {
    Object.assign(recording.addCall(String(method), String(url)), { status: Number(status) || 0, error: bodyOf(error), requestBody: bodyOf(requestBody), responseBody: bodyOf(responseBody) });
  }
  for (const { type = 'log', text, location } of consoleLogs) recording.addMessage(String(type), String(text), textOf(location));
  for (const error of pageErrors) recording.addPageError(error);
}

/** @type {(...parameters: ConstructorParameters<typeof Recorder>) => Recorder} */
const start = (playwright, workerInfo) => new Recorder(playwright, workerInfo);

module.exports = { start };
