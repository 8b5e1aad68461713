// Learns what the app's servers printed and ran during one test: the first from TDAD, the second
// from server-probe.cjs in each of them.
const { once } = require('node:events');
const { openSync, readFileSync, readdirSync } = require('node:fs');
const net = require('node:net');
const { fileURLToPath } = require('node:url');
const { attempt } = require('./bounds.cjs');

/** @param {net.Socket} socket */
async function readAll(socket) {
  const chunks = [];
  for await (const chunk of socket) chunks.push(chunk);
  return Buffer.concat(chunks);
}

class ServerWatch {
  /** @type {Set<string>} Probes that did not answer once, and are not waited for again. */
  silent = new Set();

  /** @param {string} folder */
  constructor(folder) {
    this.folder = `/proc/self/fd/${openSync(folder, 'r')}`;
  }

  /** TDAD answers with the count of all bytes so far on a line, and then the last of them. */
  async readOutput() {
    const answer = await readAll(net.connect(`${this.folder}/output`));
    const newline = answer.indexOf('\n');
    return { total: Number(answer.subarray(0, newline)), tail: answer.subarray(newline + 1) };
  }

  /** @param {string} name */
  async openWindow(name) {
    const socket = net.connect(`${this.folder}/${name}`).on('error', () => {});
    if (await attempt(() => once(socket, 'data'))) return [socket.pause()];
    this.silent.add(name);
    socket.destroy();
    return [];
  }

  /** @returns {Promise<(recording: import('./recording.cjs').Recording) => Promise<void>>} Ends the watch. */
  async begin() {
    const probes = readdirSync(this.folder).filter((name) => name.endsWith('.probe') && !this.silent.has(name));
    const [before, ...windows] = await Promise.all([attempt(() => this.readOutput()), ...probes.map((name) => this.openWindow(name))]);

    return async (recording) => {
      await Promise.all(windows.flat().map(async (socket) => {
        socket.write(recording.hasFailed ? 'all\n' : '\n');
        await attempt(async () => {
          for (const { url, source, functions, when } of JSON.parse(String(await readAll(socket)))) {
            const text = source ?? readFileSync(url.startsWith('file:') ? fileURLToPath(url) : url, 'utf8');
            recording.covered.push({ url, source: text, functions, inBrowser: false, when });
          }
        });
        socket.destroy();
      }));
      const after = before && (await attempt(() => this.readOutput()));
      if (!before || !after) return;
      const start = after.tail.length - (after.total - before.total);
      recording.serverOutput = start >= 0 ? String(after.tail.subarray(start)) : `…\n${String(after.tail).replace(/^.*\r?\n(?=.)/, '')}`;
    };
  }
}

module.exports = { ServerWatch };
