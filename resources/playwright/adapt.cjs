// Turns the project's own Playwright config into one that runs exactly the planned files, against
// the planned servers. Everything else in it stays.
const { existsSync } = require('node:fs');
const { createRequire } = require('node:module');
const path = require('node:path');
const { mayReuse, refuseOtherCheckout } = require('./listeners.cjs');
const plan = require('./plan.cjs');

/**
 * @typedef {import('@playwright/test').PlaywrightTestConfig} Config
 * @typedef {NonNullable<Config['projects']>[number]} Project
 * @typedef {NonNullable<Config['use']>} Options
 */

// Playwright takes relative paths from the config's folder, and this file is not there.
const home = plan.config ? path.dirname(plan.config) : plan.root;
const requireFromHome = createRequire(path.join(home, 'index.js'));

/** @type {<T>(value: T | T[] | undefined) => T[]} */
const listOf = (value) => (value === undefined ? [] : Array.isArray(value) ? value : [value]);

/** @type {(file: string, folder: string) => boolean} */
const isWithin = (file, folder) => file.startsWith(path.join(folder, path.sep));

/** @param {string | string[] | undefined} scripts */
function anchorScripts(scripts) {
  const anchored = listOf(scripts).map((script) => {
    const file = path.resolve(home, script);
    return existsSync(file) ? file : requireFromHome.resolve(script);
  });
  return Array.isArray(scripts) ? anchored : anchored[0];
}

/**
 * A template that starts with a folder, such as `{testDir}`, is absolute already.
 * @type {(value: string | string[]) => string | string[]}
 */
function anchorPath(value) {
  if (Array.isArray(value)) return value.flatMap(anchorPath);
  return /^\{\w*Dir\}/.test(value) ? value : path.resolve(home, value);
}

/** @type {(holder: any, names: string[]) => any} */
const anchor = (holder, names) => ({
  ...holder,
  ...Object.fromEntries(names.filter((name) => holder[name]).map((name) => [name, anchorPath(holder[name])])),
});

/** @type {<T extends Config | Project>(part: T) => T} */
function anchorPaths(part) {
  const anchored = anchor(part, ['testDir', 'snapshotDir', 'snapshotPathTemplate', 'tsconfig']);
  for (const matcher of ['toHaveScreenshot', 'toMatchAriaSnapshot']) {
    if (anchored.expect?.[matcher]) {
      anchored.expect = { ...anchored.expect, [matcher]: anchor(anchored.expect[matcher], ['pathTemplate', 'stylePath']) };
    }
  }
  if (Array.isArray(part.use?.clientCertificates)) {
    const clientCertificates = part.use.clientCertificates.map((each) => anchor(each, ['certPath', 'keyPath', 'pfxPath']));
    anchored.use = { ...part.use, clientCertificates };
  }
  return anchored;
}

function hasOwnChromium() {
  const browser = requireFromHome('@playwright/test').chromium.executablePath();
  const headlessShell = /^(.*\/chromium)(-\d+)\//.exec(browser);
  return existsSync(browser) || (!!headlessShell && existsSync(`${headlessShell[1]}_headless_shell${headlessShell[2]}`));
}

/** @param {Options} use */
function chooseBrowser(use) {
  if ((use.browserName ?? use.defaultBrowserType ?? 'chromium') !== 'chromium') return null;
  if (plan.browserPath) return plan.browserPath;
  return use.channel || use.launchOptions?.executablePath || hasOwnChromium() ? null : plan.systemBrowser;
}

/**
 * The VS Code extension's older config has a project for each server, under that server's name.
 * One for a server that TDAD does not know keeps its address.
 * @param {Config} config
 * @param {Project} project
 */
function chooseBaseURL(config, project) {
  const main = config.projects?.find(({ name }) => name === 'ui') ?? config.projects?.[0];
  const own = project.use?.baseURL;
  const isElsewhere = own && own !== (main?.use?.baseURL ?? config.use?.baseURL);
  return plan.standIn ?? plan.urls[project.name ?? ''] ?? (isElsewhere ? own : plan.baseURL);
}

/**
 * The extension numbers `[API]` titles before a run, which is how they reach its `api` project.
 * @param {Project} project
 */
function widenGrep({ name, grep }) {
  return grep && (name === 'ui' || name === 'api') ? [...listOf(grep), new RegExp(`\\[${name.toUpperCase()}\\]`)] : grep;
}

/**
 * A project with what it inherits written out, so that it can be changed on its own.
 * @param {Config} config
 * @param {Project} project
 * @returns {Project & {testDir: string}}
 */
function complete(config, project) {
  const use = { ...config.use, ...project.use };
  const executablePath = chooseBrowser(use);
  const baseURL = chooseBaseURL(config, project);
  if (executablePath) use.launchOptions = { ...use.launchOptions, executablePath };
  if (baseURL) use.baseURL = baseURL;
  return {
    ...project,
    use,
    testDir: project.testDir ?? config.testDir ?? home,
    testIgnore: project.testIgnore ?? config.testIgnore,
    grep: widenGrep(project),
    outputDir: plan.outputDir,
    ignoreSnapshots: false,
    retries: 0,
  };
}

function findCommonFolder() {
  let folder = path.dirname(plan.files[0]);
  while (!plan.files.every((file) => isWithin(file, folder))) folder = path.dirname(folder);
  return folder;
}

/**
 * Narrows the projects that hold tests to the planned files.
 * @param {(Project & {testDir: string})[]} projects
 * @returns {Project[]}
 */
function select(projects) {
  const planned = plan.files.map((file) => file.replace(/[\\^$.*+?()[\]{}|]/g, '\\$&')).join('|');
  const holders = projects.filter(({ testDir }) => plan.files.some((file) => isWithin(file, testDir)));
  if (holders.length > 0 && !plan.force) {
    const others = new RegExp(`^(?!(?:${planned})$)`);
    return holders.map((project) => ({ ...project, testIgnore: [...listOf(project.testIgnore), others] }));
  }
  const general = projects.filter((project) => !project.testMatch);
  return (general.length > 0 ? general : projects.slice(0, 1)).map((project) => ({
    ...project,
    testDir: findCommonFolder(),
    testMatch: new RegExp(`^(?:${planned})$`),
    testIgnore: [],
  }));
}

/**
 * Projects may share tests out by title, but a title that none of them wants must still run.
 * @param {Project[]} projects
 * @returns {Project[]}
 */
function catchFilteredTitles(projects) {
  if (projects.some((project) => !project.grep && !project.grepInvert)) return projects;
  /** @type {(patterns: RegExp | RegExp[] | undefined, title: string) => boolean} */
  const matches = (patterns, title) => listOf(patterns).some((pattern) => title.search(pattern) >= 0);
  const wanted = Object.assign(/(?:)/, {
    test: (/** @type {string} */ title) => projects.some(({ name, grep, grepInvert }) => {
      const titleThere = title.replace('other', () => name ?? '');
      return (!grep || matches(grep, titleThere)) && !matches(grepInvert, titleThere);
    }),
  });
  const model = projects.find(({ use }) => use?.baseURL === plan.baseURL) ?? projects[0];
  return [...projects, { ...model, name: 'other', grep: undefined, grepInvert: wanted }];
}

/**
 * Gives it what TDAD gives the servers that it starts itself.
 * @param {Exclude<NonNullable<Config['webServer']>, unknown[]>} server
 */
function watchWebServer(server) {
  const options = server.env?.NODE_OPTIONS ?? process.env.NODE_OPTIONS ?? '';
  const probe = JSON.stringify(path.join(__dirname, 'server-probe.cjs'));
  const env = { ...server.env, NODE_OPTIONS: `--require ${probe} ${options}`, TDAD_SERVER_FOLDER: plan.serverFolder };
  return { ...server, ...(plan.coverage && { env }), cwd: path.resolve(home, server.cwd ?? ''), stdout: /** @type {const} */ ('pipe') };
}

/**
 * Playwright would reuse whatever answers at the address. Without that leave, it reports the
 * address as taken.
 * @param {Exclude<NonNullable<Config['webServer']>, unknown[]>} server
 */
function limitReuse(server) {
  const address = server.url ?? `http://localhost:${server.port}`;
  const originOf = (/** @type {string} */ url) => /^\w+:\/\/[^/]*/.exec(url)?.[0];
  const isUsersOwn = Object.values(plan.urls).some((url) => originOf(url) === originOf(address));
  return { ...server, reuseExistingServer: !!server.reuseExistingServer && (isUsersOwn || mayReuse(address, plan)) };
}

/**
 * @param {Config & {default?: Config}} exported
 * @returns {Config}
 */
function adapt(exported) {
  const config = anchorPaths(exported.default ?? exported);
  const projects = (config.projects?.length ? config.projects : [{}]).map((each) => complete(config, anchorPaths(each)));
  const supportNames = projects.flatMap((each) => [...listOf(each.dependencies), ...listOf(each.teardown)]);
  const isSupport = (/** @type {Project} */ each) => supportNames.includes(each.name ?? '');
  const selected = catchFilteredTitles(select(projects.filter((each) => !isSupport(each))));

  // Set-up projects run whole, but only for the projects that name them.
  const kept = new Set(selected);
  for (const project of kept) {
    for (const name of [...listOf(project.dependencies), ...listOf(project.teardown)]) {
      projects.filter((each) => each.name === name).forEach((each) => kept.add(each));
    }
  }

  plan.hasWebServer = listOf(config.webServer).length > 0 && plan.ownUrls.length === 0 && !plan.standIn;
  // Workers read the config too, but start no server.
  const meetsServers = process.env.TEST_WORKER_INDEX === undefined && plan.ownUrls.length === 0 && !plan.standIn;
  const webServers = listOf(config.webServer).map(watchWebServer).map((server) => (meetsServers ? limitReuse(server) : server));
  const baseURL = selected[0]?.use?.baseURL;
  if (meetsServers && baseURL) refuseOtherCheckout(baseURL, plan);
  return {
    ...config,
    testDir: config.testDir ?? home,
    projects: [...kept],
    globalSetup: anchorScripts(config.globalSetup),
    globalTeardown: anchorScripts(config.globalTeardown),
    webServer: !plan.hasWebServer ? undefined : Array.isArray(config.webServer) ? webServers : webServers[0],
    reporter: [['list'], [path.join(__dirname, 'reporter.cjs')]],
    forbidOnly: true,
    // Else the first run would record whatever the app shows as the right answer.
    updateSnapshots: 'none',
    grep: undefined,
    grepInvert: undefined,
    maxFailures: 0,
    shard: null,
  };
}

module.exports = { adapt };
