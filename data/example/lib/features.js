import { existsSync, readdirSync } from 'node:fs';

/**
 * @typedef {object} Call
 * @property {URLSearchParams} query
 * @property {Record<string, unknown>} body
 * @property {import('./session.js').Session} session
 */

/**
 * @typedef {object} Route
 * @property {'GET' | 'POST' | 'PUT' | 'PATCH' | 'DELETE'} method
 * @property {string} path
 * @property {number} [status] The status of a success; 200 unless given.
 * @property {(call: Call) => unknown} handle Returns the JSON answer, or throws an HttpError.
 */

/**
 * Finds every feature's `server.js`, `client.js` and `style.css`. There is no list to add a
 * feature to, so features built on separate branches merge without conflicts.
 *
 * @param {URL} directory
 * @returns {Promise<{routes: Route[], assets: string[]}>}
 */
export async function loadFeatures(directory) {
  const names = existsSync(directory) ? readdirSync(directory).sort() : [];
  const routes = [];
  const assets = [];

  for (const name of names.map(encodeURIComponent)) {
    const server = new URL(`${name}/server.js`, directory);
    if (existsSync(server)) routes.push(...((await import(server.href)).routes ?? []));

    for (const file of [`${name}/client.js`, `${name}/style.css`]) {
      if (existsSync(new URL(file, directory))) assets.push(`/features/${file}`);
    }
  }
  return { routes, assets };
}
