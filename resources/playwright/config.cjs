// Playwright's entry point when the project's config is CommonJS, or there is none.
require('./await-servers.cjs');
require('./watch-expect.cjs');
const { adapt } = require('./adapt.cjs');
const plan = require('./plan.cjs');

module.exports = adapt(plan.config ? require(plan.config) : {});
