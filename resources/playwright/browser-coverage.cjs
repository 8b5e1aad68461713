// Asks Chromium which code a page ran. It has a session of its own, so that a test can still use
// `page.coverage`.
const { attempt } = require('./bounds.cjs');

/** @type {Map<string, Promise<string | undefined>>} By hash, so that each is fetched only once. */
const sources = new Map();

/**
 * @param {import('@playwright/test').Page} page
 * @param {(url: string) => boolean} isWanted
 * @param {() => import('./recording.cjs').Recording | undefined} current
 * @returns {Promise<() => Promise<unknown>>} Moves what ran since the last call into the recording.
 */
async function watchCoverage(page, isWanted, current) {
  const session = await page.context().newCDPSession(page);
  /** @type {Map<string, string>} */
  const hashes = new Map();
  let isOurs = true;

  session.on('Debugger.scriptParsed', ({ scriptId, url, hash }) => {
    if (!isWanted(url)) return;
    hashes.set(`${scriptId} ${url}`, hash);
    if (sources.has(hash)) return;
    const source = session.send('Debugger.getScriptSource', { scriptId });
    sources.set(hash, source.then(({ scriptSource }) => scriptSource, () => void sources.delete(hash)));
  });
  session.on('Debugger.paused', () => session.send('Debugger.resume').catch(() => {}));
  await Promise.all([
    session.send('Profiler.enable'),
    session.send('Profiler.startPreciseCoverage', { callCount: true, detailed: true }),
    session.send('Debugger.enable'),
    session.send('Debugger.setSkipAllPauses', { skip: true }),
  ]);

  async function take() {
    const recording = current();
    if (!isOurs) return;
    for (const { scriptId, url, functions } of (await session.send('Profiler.takePreciseCoverage')).result) {
      const source = await sources.get(hashes.get(`${scriptId} ${url}`) ?? '');
      if (source) recording?.covered.push({ url, source, functions, inBrowser: true });
    }
  }

  // A navigation discards the counts, and one that the page starts cannot be held up. So they are
  // also taken at the moments that tend to come before one.
  let isTaking = false;
  const takeSoon = () => {
    if (isTaking) return;
    isTaking = true;
    current()?.expect(() => take().finally(() => (isTaking = false)));
  };
  page.on('load', takeSoon);
  page.on('request', (request) => request.method() !== 'GET' && !request.isNavigationRequest() && takeSoon());

  // Taking resets the counts, which would falsify the test's own.
  const startOwn = page.coverage.startJSCoverage;
  page.coverage.startJSCoverage = (options) => {
    isOurs = false;
    return startOwn.call(page.coverage, options);
  };
  return () => attempt(take);
}

module.exports = { watchCoverage };
