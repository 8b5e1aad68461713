import { createServer } from 'node:http';
import { loadFeatures } from './lib/features.js';
import { HttpError, readJson, sendFile, sendJson } from './lib/http.js';
import { sessionOf } from './lib/session.js';

const features = await loadFeatures(new URL('features/', import.meta.url));

/** Everything a browser may load. No path is ever built from a request. */
const files = new Set([
  '/public/index.html',
  '/public/icon.svg',
  '/public/shell.css',
  '/public/shell.js',
  '/public/start.js',
  ...features.assets,
]);

/**
 * @param {import('node:http').IncomingMessage} request
 * @param {import('node:http').ServerResponse} response
 */
async function answer(request, response) {
  const url = new URL(request.url ?? '/', 'http://127.0.0.1');
  const path = url.pathname === '/' ? '/public/index.html' : url.pathname;
  const session = sessionOf(request, response);

  if (request.method === 'GET' && path === '/features.json') {
    return sendJson(response, 200, features.assets);
  }
  if (request.method === 'GET' && files.has(path)) {
    return sendFile(response, new URL(`.${path}`, import.meta.url));
  }

  const route = features.routes.find((it) => it.method === request.method && it.path === path);
  if (!route) throw new HttpError(404, `No route for ${request.method} ${path}`);

  const body = await readJson(request);
  const result = await route.handle({ query: url.searchParams, body, session });
  sendJson(response, route.status ?? 200, result);
}

const server = createServer((request, response) => {
  answer(request, response).catch((error) => {
    if (error instanceof HttpError) {
      sendJson(response, error.status, { error: error.message });
    } else {
      console.error(error);
      sendJson(response, 500, { error: 'Something went wrong in the shop' });
    }
  });
});

// Closing idle connections races with clients that reuse them, which shows on a busy machine.
server.keepAliveTimeout = 0;

server.listen(Number(process.env.PORT ?? 3000), '127.0.0.1', () => {
  const { port } = /** @type {import('node:net').AddressInfo} */ (server.address());
  console.log(`Steep is open at http://127.0.0.1:${port}/`);
});
