import { readFile } from 'node:fs/promises';
import { extname } from 'node:path';

const MAX_BODY_LENGTH = 64 * 1024;

/** @type {Record<string, string>} */
const CONTENT_TYPES = {
  '.css': 'text/css; charset=utf-8',
  '.html': 'text/html; charset=utf-8',
  '.js': 'text/javascript; charset=utf-8',
  '.svg': 'image/svg+xml',
};

/** A refusal whose message is meant for the visitor. */
export class HttpError extends Error {
  /**
   * @param {number} status
   * @param {string} message
   */
  constructor(status, message) {
    super(message);
    this.status = status;
  }
}

/**
 * @param {import('node:http').IncomingMessage} request
 * @returns {Promise<Record<string, unknown>>} Empty when there is no body.
 */
export async function readJson(request) {
  let text = '';
  for await (const chunk of request.setEncoding('utf8')) {
    // Read on past the limit: leaving the loop would close the connection before the answer.
    if (text.length <= MAX_BODY_LENGTH) text += chunk;
  }
  if (text.length > MAX_BODY_LENGTH) throw new HttpError(413, 'The request is too large');

  try {
    return { ...JSON.parse(text || '{}') };
  } catch {
    throw new HttpError(400, 'The request is not valid JSON');
  }
}

/**
 * @param {import('node:http').ServerResponse} response
 * @param {number} status
 * @param {unknown} value
 */
export function sendJson(response, status, value) {
  const text = JSON.stringify(value ?? null);
  response.writeHead(status, { 'content-type': 'application/json', 'cache-control': 'no-store' });
  response.end(text);
}

/**
 * @param {import('node:http').ServerResponse} response
 * @param {URL} file
 */
export async function sendFile(response, file) {
  const content = await readFile(file);
  response.writeHead(200, {
    'content-type': CONTENT_TYPES[extname(file.pathname)],
    'cache-control': 'no-store',
  });
  response.end(content);
}
