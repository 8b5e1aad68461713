// Tells a server that is not there from an app that is wrong.
const plan = require('./plan.cjs');

/**
 * Looks at the steps too, since an action may catch the error and return a plain failure.
 * @param {import('@playwright/test/reporter').TestStep[]} steps
 * @returns {string[]}
 */
const listErrors = (steps) => steps.flatMap((step) => [step.error?.message ?? '', ...listErrors(step.steps)]);

/** @param {string} url */
const portOf = (url) => (URL.canParse(url) ? new URL(url).port || (url.startsWith('https') ? '443' : '80') : '');

/**
 * @param {import('@playwright/test/reporter').TestCase} test One that failed.
 * @returns {{serverDown?: string, hardCoded?: string}}
 */
function explainRefusal(test) {
  const errors = listErrors(test.results[0].steps).join('\n');
  const [, url, address] = /ERR_CONNECTION_REFUSED at (\S+)|ECONNREFUSED (\S+:\d+)/.exec(errors) ?? [];
  if ((!url && !address) || plan.hasWebServer || plan.standIn) return {};

  const port = url ? portOf(url) : address.split(':').pop();
  const known = [...Object.values(plan.urls), test.parent.project()?.use.baseURL ?? ''].find((each) => portOf(each) === port);
  if (!known) return plan.ownUrls.length > 0 ? { hardCoded: url ?? address } : {};
  return plan.ownUrls.includes(known) ? {} : { serverDown: known };
}

module.exports = { explainRefusal };
