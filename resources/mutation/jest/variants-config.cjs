// TDAD's Jest config, changed to run the test file once for each variant; see variants.cjs.
const path = require('node:path');
// @ts-expect-error TDAD copies this file beside that one.
const single = require('./jest-config.cjs');

const driver = path.join(__dirname, 'variants-driver.cjs');

module.exports = async () => ({ ...(await single()), testSequencer: driver, reporters: [driver], silent: true });
