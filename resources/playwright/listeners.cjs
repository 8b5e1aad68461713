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
    return { folder, variables: readText(`/proc/${pid}/environ`).split('\0') };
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

/** @type {(listener: Listener, own: string) => boolean} */
function runsFromHere(listener, own) {
  const top = findUpwards(own, '.git');
  const isInside = path.join(listener.folder, path.sep).startsWith(path.join(top ?? own, path.sep));
  return isInside && existsSync(listener.folder) && findUpwards(listener.folder, '.git') === top;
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
  return listeners.length > 0 && !plan.otherCheckouts?.[findPort(address)]
    && listeners.every((each) => each && runsFromHere(each, plan.root) && (plan.reusesUsersServer || each.variables.includes(slot)));
}

/**
 * Throws if the server at `address` provably belongs to another checkout.
 * @param {string} address
 * @param {Plan} plan
 */
function refuseOtherCheckout(address, plan) {
  const other = plan.otherCheckouts?.[findPort(address)];
  const advice = plan.hasWebServer ? 'stop it' : 'stop it, and start this checkout\'s';
  if (other) throw new Error(`the server at ${address} runs from another checkout, ${other}; ${advice}`);
}

module.exports = { mayReuse, refuseOtherCheckout };
