import { randomUUID } from 'node:crypto';

/** @typedef {string} Session */

/**
 * Tells visitors apart by a cookie, which also keeps tests that share a server apart.
 *
 * @param {import('node:http').IncomingMessage} request
 * @param {import('node:http').ServerResponse} response
 * @returns {Session}
 */
export function sessionOf(request, response) {
  const known = /(?:^|; )steep=([\w-]{36})(?:;|$)/.exec(request.headers.cookie ?? '');
  if (known) return known[1];

  const session = randomUUID();
  response.setHeader('set-cookie', `steep=${session}; Path=/; HttpOnly; SameSite=Strict`);
  return session;
}

/**
 * Gives each visitor a value of their own, kept until the server stops.
 *
 * @template T
 * @param {() => T} create
 * @returns {(session: Session) => T}
 */
export function perSession(create) {
  /** @type {Map<Session, T>} */
  const values = new Map();
  return (session) => {
    const value = values.get(session) ?? create();
    values.set(session, value);
    return value;
  };
}
