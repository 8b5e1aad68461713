// Jest would run the slowest files first, but a test may meet the data of those before it.
const { plan } = require('./report.cjs');

module.exports = class {
  /** @param {{ path: string }[]} tests */
  sort(tests) {
    return [...tests].sort((a, b) => plan.files.indexOf(a.path) - plan.files.indexOf(b.path));
  }

  cacheResults() {}
};
