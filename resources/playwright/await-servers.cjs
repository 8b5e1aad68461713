// The app's servers start while Playwright does. None of the project's code may run before they
// answer; if they never do, TDAD stops this process.
const { existsSync } = require('node:fs');
const path = require('node:path');
const plan = require('./plan.cjs');

const clock = new Int32Array(new SharedArrayBuffer(4));
while (!existsSync(path.join(plan.serverFolder, 'ready'))) Atomics.wait(clock, 0, 0, 5);
