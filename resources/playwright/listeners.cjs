// Finds out, from /proc, whose server listens at an address. A server of another checkout would
// pass this checkout's tests whatever its own code does.
const { existsSync, readdirSync, readFileSync, readlinkSync } = require('node:fs');
const path = require('node:path');
const plan = require('./plan.cjs');

const LISTENING = '0A';
const LOCAL_HOST = /^(?:(?:.*\.)?localhost|127\.[\d.]+|0\.0\.0\.0|\[::1?\])$/;

/**
 * @typedef {object} Listener
 * @property {string} folder Its working directory.
 * @property {string[]} words Its command line.
 * @property {string[]} variables
 */

/**
 * A process may end at any moment, or belong to another user.
 * @type {<T>(read: () => T, fallback: T) => T}
 */
function attempt(read, fallback) {
  try {
    return read();
  } catch {
    return fallback;
  }
}

/** @param {string} file */
const readText = (file) => attempt(() => readFileSync(file, 'utf8'), '');

/** @param {number} port */
function listSockets(port) {
  const rows = ['tcp', 'tcp6'].flatMap((table) => readText(`/proc/net/${table}`).split('\n').slice(1));
  return rows.map((row) => row.trim().split(/\s+/))
    .filter((fields) => fields[3] === LISTENING && parseInt(fields[1].split(':')[1], 16) === port)
    .map((fields) => `socket:[${fields[9]}]`);
}

/**
 * One entry for each socket that listens there. It is null where the process cannot be seen.
 * @param {string} address
 * @returns {(Listener | null)[]}
 */
function listListeners(address) {
  const url = attempt(() => new URL(address), null);
  if (!url || !LOCAL_HOST.test(url.hostname)) return [];
  const sockets = listSockets(Number(url.port || (url.protocol === 'https:' ? 443 : 80)));
  const processes = sockets.length > 0 ? readdirSync('/proc').filter((name) => /^\d+$/.test(name)) : [];
  return sockets.map((socket) => {
    const pid = processes.find((each) => attempt(() => readdirSync(`/proc/${each}/fd`), [])
      .some((fd) => attempt(() => readlinkSync(`/proc/${each}/fd/${fd}`), '') === socket));
    const folder = pid ? attempt(() => readlinkSync(`/proc/${pid}/cwd`), '') : '';
    if (!folder) return null;
    return { folder, words: readText(`/proc/${pid}/cmdline`).split('\0'), variables: readText(`/proc/${pid}/environ`).split('\0') };
  });
}

/**
 * The nearest folder from `start` upwards that has `name`.
 * @type {(start: string, name: string) => string | null}
 */
function findUpwards(start, name) {
  if (existsSync(path.join(start, name))) return start;
  return start === path.dirname(start) ? null : findUpwards(path.dirname(start), name);
}

/**
 * The other TDAD project that a server works in, or takes a file on its command line from.
 * @param {Listener} listener
 */
function findOtherProject({ folder, words }) {
  const files = words.slice(1).map((word) => path.resolve(folder, word))
    .filter((file) => !file.includes('/node_modules/') && existsSync(file));
  return [folder, ...files].map((place) => findUpwards(place, '.tdad'))
    .find((root) => root && !path.join(plan.root, path.sep).startsWith(path.join(root, path.sep)));
}

/** @param {Listener} listener */
function runsFromHere(listener) {
  const top = findUpwards(plan.root, '.git');
  const isInside = path.join(listener.folder, path.sep).startsWith(path.join(top ?? plan.root, path.sep));
  return isInside && existsSync(listener.folder) && findUpwards(listener.folder, '.git') === top && !findOtherProject(listener);
}

/**
 * Whether the tests may use the server that already listens at `address`. It must run from this
 * checkout. Unless the plan allows the user's own, it must also belong to this run, as one that
 * test.before has started does.
 * @param {string} address
 */
function mayReuse(address) {
  const listeners = listListeners(address);
  const slot = `TDAD_SLOT=${process.env.TDAD_SLOT}`;
  return listeners.length > 0
    && listeners.every((each) => each && runsFromHere(each) && (plan.reusesUsersServer || each.variables.includes(slot)));
}

/**
 * Throws if the server at `address` provably belongs to another checkout.
 * @param {string} address
 */
function refuseOtherCheckout(address) {
  const other = listListeners(address).map((each) => each && findOtherProject(each)).find(Boolean);
  if (other) throw new Error(`the server at ${address} runs from another checkout, ${other}; stop it, and start this checkout's`);
}

module.exports = { mayReuse, refuseOtherCheckout };
