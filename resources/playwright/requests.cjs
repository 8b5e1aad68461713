// Records HTTP calls: those of pages, and those that tests make themselves.
const { inspect } = require('node:util');
const { attempt, keepStart } = require('./bounds.cjs');

/**
 * @typedef {import('@playwright/test').Request} Request
 * @typedef {import('./recording.cjs').Call} Call
 * @typedef {() => import('./recording.cjs').Recording | undefined} Current
 */

const METHODS = /** @type {const} */ (['get', 'post', 'put', 'delete', 'patch', 'head', 'fetch']);
const MAX_READ_BYTES = 2 ** 20;
const MAX_HELD_CHARACTERS = 2 ** 16;
const BINARY_TYPE = /^(image(?!\/svg)|audio|video|font)\/|octet-stream|pdf|zip|wasm/;

/** @param {Buffer | null | undefined} bytes */
function describeBytes(bytes) {
  if (!bytes?.length) return undefined;
  const start = bytes.subarray(0, MAX_HELD_CHARACTERS);
  return start.includes(0) ? `[${bytes.length} bytes of binary data]` : start.toString();
}

/** @type {(headers: Record<string, string>, size: number, read: () => Promise<Buffer>) => Promise<string | undefined>} */
async function readBody(headers, size, read) {
  const type = headers['content-type'] ?? 'unknown type';
  if (size > MAX_READ_BYTES || BINARY_TYPE.test(type)) return `[${size ? `${size} bytes of ` : ''}${type}]`;
  return describeBytes(await attempt(read));
}

/** @param {any} options Of a call through an APIRequestContext. */
function describeSent({ data, form, multipart }) {
  if (Buffer.isBuffer(data)) return describeBytes(data);
  const fields = form ?? multipart;
  if (fields === undefined) return data === undefined ? undefined : keepStart(typeof data === 'string' ? data : JSON.stringify(data), MAX_HELD_CHARACTERS);
  const entries = Symbol.iterator in fields ? [...fields] : Object.entries(fields);
  const values = entries.map(([name, value]) => [name, typeof value === 'object' ? '[file]' : value]);
  return keepStart(JSON.stringify(Object.fromEntries(values)), MAX_HELD_CHARACTERS);
}

/** @type {(call: Call) => void} */
const noteEnd = (call) => void (call.duration = Date.now() - Date.parse(call.timestamp));

/**
 * @param {import('./recording.cjs').Recording} recording
 * @param {Call} call
 * @param {any} options
 * @param {Promise<import('@playwright/test').APIResponse>} answer
 */
async function followCall(recording, call, options, answer) {
  try {
    const response = await answer;
    noteEnd(call);
    Object.assign(call, { url: response.url(), status: response.status(), error: undefined });
    // Now, because the test may dispose of it.
    await attempt(async () => {
      const headers = response.headers();
      recording.mask.learnFromHeaders(headers);
      call.responseBody = await readBody(headers, Number(headers['content-length'] ?? 0), () => response.body());
    });
    return response;
  } catch (error) {
    call.error = (error instanceof Error ? error.message : inspect(error)).split('\n')[0];
    throw error;
  } finally {
    await attempt(async () => {
      recording.mask.learnFromHeaders(options.headers ?? {});
      call.requestBody = describeSent(options);
    });
  }
}

/**
 * These calls fire no events, so the methods are wrapped.
 * @param {any} requests An APIRequestContext.
 * @param {Current} current
 */
function watchRequestContext(requests, current) {
  for (const method of METHODS) {
    const original = requests[method];
    requests[method] = (/** @type {string | Request} */ target, /** @type {any} */ options) => {
      // The other methods call `fetch`. It is out of their way, so that errors name the right one.
      const wrappedFetch = requests.fetch;
      delete requests.fetch;
      const answer = original.call(requests, target, options);
      requests.fetch = wrappedFetch;

      const recording = current();
      const isRequest = typeof target === 'object' && typeof target?.url === 'function';
      const verb = method === 'fetch' ? options?.method ?? (isRequest ? target.method() : 'GET') : method;
      const call = recording?.addCall(String(verb).toUpperCase(), isRequest ? target.url() : String(target));
      return recording && call ? followCall(recording, call, options ?? {}, answer) : answer;
    };
  }
}

/**
 * Runs in the page. Chromium receives a body that may not be cached only once someone reads it, and
 * apps often throw on a bad status without doing so.
 */
function readRefusals() {
  const read = (/** @type {Response} */ response) => {
    if (response.status >= 400 && response.headers.get('cache-control')?.includes('no-store')) response.clone().arrayBuffer().catch(() => {});
    return response;
  };
  globalThis.fetch = new Proxy(fetch, { apply: (original, self, parameters) => Reflect.apply(original, self, parameters).then(read) });
}

/**
 * Scripts, styles and images are recorded only if they fail.
 * @param {import('@playwright/test').BrowserContext} context
 * @param {Current} current
 */
function watchTraffic(context, current) {
  /** @type {WeakMap<Request, Call>} */
  const calls = new WeakMap();

  /** @param {Request} request */
  function record(request) {
    const recording = current();
    if (recording && !calls.has(request)) {
      recording.mask.learnFromHeaders(request.headers());
      calls.set(request, Object.assign(recording.addCall(request.method(), request.url()), { requestBody: describeBytes(request.postDataBuffer()) }));
    }
    return calls.get(request);
  }

  context.on('request', (request) => {
    if (['document', 'fetch', 'xhr', 'eventsource', 'ping'].includes(request.resourceType())) record(request);
  });
  context.on('requestfailed', (request) => {
    const call = record(request);
    if (call && call.status === 0) call.error = request.failure()?.errorText;
  });
  context.on('response', (response) => {
    const call = response.status() >= 400 ? record(response.request()) : calls.get(response.request());
    if (!call) return;
    noteEnd(call);
    Object.assign(call, { status: response.status(), error: undefined });
    if (call.method === 'HEAD' || (call.status >= 300 && call.status < 400)) return;
    // At once, because a navigation discards it.
    current()?.expect(async () => {
      const headers = response.headers();
      const size = Number(headers['content-length'] ?? (await response.finished(), await response.request().sizes()).responseBodySize);
      call.responseBody = await readBody(headers, size, () => response.body());
    });
  });
  return context.addInitScript(readRefusals);
}

module.exports = { watchRequestContext, watchTraffic };
