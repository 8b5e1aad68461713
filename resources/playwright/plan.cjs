// What TDAD asks of one Playwright run, from a file in a new folder.
const { readFileSync } = require('node:fs');
const path = require('node:path');

/**
 * All paths are absolute.
 * @typedef {object} Plan
 * @property {string} root
 * @property {string | null} config The project's own.
 * @property {string[]} files The test files to run.
 * @property {boolean} force Run them even where the config would not collect them.
 * @property {string} folder For this run's own files.
 * @property {string} serverFolder See server-watch.cjs.
 * @property {string} outputDir
 * @property {Record<string, string>} debugFolders By test file.
 * @property {boolean} coverage
 * @property {boolean} listsExecuted Report the executed lines even if every test passes.
 * @property {Record<string, string>} urls By server name.
 * @property {string | null} baseURL
 * @property {string[]} ownUrls Of the servers that TDAD starts.
 * @property {string | null} standIn The address that replaces every server.
 * @property {boolean} reusesUsersServer Whether a server that the user runs from this checkout will do.
 * @property {Record<string, string>} [otherCheckouts] By port, the other projects whose servers listen there.
 * @property {boolean} [hasWebServer] Whether Playwright starts one; known once the config is read.
 * @property {string | null} browserPath From config.json.
 * @property {string | null} systemBrowser From PATH.
 */

const file = String(process.env.TDAD_PLAN);

/** @type {Plan} */
module.exports = { ...JSON.parse(readFileSync(file, 'utf8')), folder: path.dirname(file) };
