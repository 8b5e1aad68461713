// Finds out, from /proc, whose server listens at an address. A server of another checkout would
// pass this checkout's tests whatever its own code does.
const { existsSync, readdirSync, readFileSync, readlinkSync } = require('node:fs');
const path = require('node:path');

const LISTENING = '0A';
const LOCAL_HOST = /^(?:(?:.*\.)?localhost|127\.[\d.]+|0\.0\.0\.0|\[::1?\])$/;

/** @typedef {typeof import('./plan.cjs')} Plan */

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

function listSockets() {
  const rows = ['tcp', 'tcp6'].flatMap((table) => readText(`/proc/net/${table}`).split('\n').slice(1));
  return rows.map((row) => row.trim().split(/\s+/)).filter((fields) => fields[3] === LISTENING)
    .map((fields) => ({ port: parseInt(fields[1].split(':')[1], 16), name: `socket:[${fields[9]}]` }));
}

/**
 * NaN unless the address is on this machine.
 * @param {string} address
 */
function findPort(address) {
  const url = attempt(() => new URL(address), null);
  return url && LOCAL_HOST.test(url.hostname) ? Number(url.port || (url.protocol === 'https:' ? 443 : 80)) : NaN;
}

/**
 * One entry for each socket that listens there. It is null where the process cannot be seen.
 * @param {number} port
 * @returns {(Listener | null)[]}
 */
function listListeners(port) {
  const sockets = listSockets().filter((socket) => socket.port === port).map((socket) => socket.name);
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
 * @param {string} own This project's root.
 */
function findOtherProject({ folder, words }, own) {
  const files = words.slice(1).map((word) => path.resolve(folder, word))
    .filter((file) => !file.includes('/node_modules/') && existsSync(file));
  return [folder, ...files].map((place) => findUpwards(place, '.tdad'))
    .find((root) => root && !path.join(own, path.sep).startsWith(path.join(root, path.sep)));
}

/** @type {(listener: Listener, own: string) => boolean} */
function runsFromHere(listener, own) {
  const top = findUpwards(own, '.git');
  const isInside = path.join(listener.folder, path.sep).startsWith(path.join(top ?? own, path.sep));
  return isInside && existsSync(listener.folder) && findUpwards(listener.folder, '.git') === top && !findOtherProject(listener, own);
}

/**
 * Whether the tests may use the server that already listens at `address`. It must run from this
 * checkout. Unless the plan allows the user's own, it must also belong to this run, as one that
 * test.before has started does.
 * @param {string} address
 * @param {Plan} plan
 */
function mayReuse(address, plan) {
  const listeners = listListeners(findPort(address));
  const slot = `TDAD_SLOT=${process.env.TDAD_SLOT}`;
  return listeners.length > 0
    && listeners.every((each) => each && runsFromHere(each, plan.root) && (plan.reusesUsersServer || each.variables.includes(slot)));
}

/** @type {(port: number, own: string) => string | null | undefined} */
const findOtherCheckout = (port, own) => listListeners(port).map((each) => each && findOtherProject(each, own)).find(Boolean);

/**
 * Throws if the server at `address` provably belongs to another checkout.
 * @param {string} address
 * @param {Plan} plan
 */
function refuseOtherCheckout(address, plan) {
  const other = plan.otherCheckouts?.[findPort(address)] ?? findOtherCheckout(findPort(address), plan.root);
  const advice = plan.hasWebServer ? 'stop it' : 'stop it, and start this checkout\'s';
  if (other) throw new Error(`the server at ${address} runs from another checkout, ${other}; ${advice}`);
}

// The sandbox hides other processes, so TDAD runs this outside it for the plan's otherCheckouts.
if (process.argv[2] === '--other-checkouts') {
  const ports = new Set(listSockets().map((socket) => socket.port));
  console.log(JSON.stringify(Object.fromEntries([...ports].map((port) => [port, findOtherCheckout(port, process.argv[3])]))));
}

module.exports = { mayReuse, refuseOtherCheckout };
