// What TDAD asks of one Playwright run. It copies this folder for each, and writes plan.json in it.
const { readFileSync } = require('node:fs');
const path = require('node:path');

/**
 * All paths are absolute.
 * @typedef {object} Plan
 * @property {string} root
 * @property {string | null} config The project's own.
 * @property {string[]} files The test files to run.
 * @property {boolean} force Run them even where the config would not collect them.
 * @property {string} outputDir
 * @property {Record<string, string>} urls By server name.
 * @property {string | null} baseURL
 * @property {string[]} ownUrls Of the servers that TDAD starts.
 * @property {string | null} standIn The address that replaces every server.
 * @property {boolean} [hasWebServer] Whether Playwright starts one; known once the config is read.
 * @property {string | null} browserPath From config.json.
 * @property {string | null} systemBrowser From PATH.
 */

/** @type {Plan} */
module.exports = JSON.parse(readFileSync(path.join(__dirname, 'plan.json'), 'utf8'));
