// Preloaded into the app's Node.js servers. Once the process listens on a port, it tells whoever
// connects to its socket which of the project's code ran while they were connected, and if they ask
// for `all`, also what ran as each script loaded: a server loads a file once, for all tests.
const { openSync, readFileSync } = require('node:fs');
const net = require('node:net');
const { fileURLToPath } = require('node:url');
const { isMainThread } = require('node:worker_threads');

/** @typedef {Omit<import('./recording.cjs').Covered, 'source' | 'inBrowser'> & {source?: string}} Covered */

const MAX_LOADS = 300;
const PACKAGE_MANAGER = /\/(npm|npx|pnpm|yarn|corepack)(-cli)?(\.c?js)?$/;

/** @param {string} folder */
function probe(folder) {
  const session = new (require('node:inspector').Session)();
  /** @type {Map<string, string | undefined>} By script; nothing if it is the file as it is on disk. */
  const sources = new Map();
  /** @type {Set<Covered[]>} */
  const windows = new Set();
  /** @type {Map<string, Covered>} By URL, what ran as its newest script first appeared. */
  const loads = new Map();

  /**
   * A session within the process answers before `post` returns.
   * @type {(method: string, parameters?: object) => any}
   */
  function ask(method, parameters) {
    let answer;
    session.post(method, parameters, (_, result) => (answer = result));
    return answer;
  }

  /**
   * A loader may have compiled the file. Only then is the debugger worth its cost.
   * @param {import('node:inspector').Profiler.ScriptCoverage} script When it first appears.
   */
  function readCompiled({ scriptId, url, functions }) {
    try {
      if (readFileSync(url.startsWith('file:') ? fileURLToPath(url) : url, 'utf8').length === functions[0].ranges[0].endOffset) return undefined;
    } catch {
      // It has no file.
    }
    ask('Debugger.enable');
    ask('Debugger.setSkipAllPauses', { skip: true });
    return ask('Debugger.getScriptSource', { scriptId })?.scriptSource;
  }

  /** Taking resets the counts, so every test that is running gets them. */
  function take() {
    for (const script of ask('Profiler.takePreciseCoverage')?.result ?? []) {
      if (!/^(\/|file:|webpack)/.test(script.url) || script.url.includes('/node_modules/')) continue;
      const isNew = !sources.has(script.scriptId);
      if (isNew) sources.set(script.scriptId, readCompiled(script));
      const covered = { url: script.url, functions: script.functions, source: sources.get(script.scriptId) };
      if (isNew && (loads.size < MAX_LOADS || loads.has(script.url))) loads.set(script.url, { ...covered, when: windows.size === 0 ? 'start' : 'earlier' });
      windows.forEach((window) => window.push(covered));
    }
  }

  /** @param {net.Socket} socket */
  function serve(socket) {
    /** @type {Covered[]} */
    const window = [];
    take();
    windows.add(window);
    socket.unref().on('error', () => {}).on('close', () => windows.delete(window));
    socket.once('data', (question) => {
      take();
      socket.end(JSON.stringify(String(question).startsWith('all') ? [...window, ...loads.values()] : window));
    });
    socket.write('\n');
  }

  session.connect();
  ask('Profiler.enable');
  ask('Profiler.startPreciseCoverage', { callCount: true, detailed: true });

  // A socket's path is limited to about 100 bytes, which this spelling keeps to.
  const path = `/proc/self/fd/${openSync(folder, 'r')}/${process.pid}.probe`;
  const listen = net.Server.prototype.listen;
  let isOpen = false;
  net.Server.prototype.listen = function (/** @type {any} */ ...parameters) {
    if (!isOpen) {
      isOpen = true;
      net.createServer(serve).on('error', () => {}).listen({ path, exclusive: true }).unref();
    }
    return listen.apply(this, parameters);
  };
}

try {
  const folder = process.env.TDAD_SERVER_FOLDER;
  if (folder && isMainThread && !PACKAGE_MANAGER.test(process.argv[1] ?? '')) probe(folder);
} catch {
  // This Node.js has no inspector, or may not use it. The server must start all the same.
}
