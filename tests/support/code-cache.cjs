// Preloaded into Node.js by the tests, which start Playwright hundreds of times. Compiling its
// bundles is a third of a short run, and Node.js has no compile cache of its own before 22.
const fs = require('node:fs');
const Module = require('node:module');
const path = require('node:path');
const vm = require('node:vm');

const BUNDLE = /playwright(-core)?\/lib\/(\w+\/)?(\w+Bundle|expect|serverRegistry)\.js$/;
const compile = Module.prototype._compile;

Module.prototype._compile = function (source, filename, ...rest) {
  if (!BUNDLE.test(filename)) return compile.call(this, source, filename, ...rest);

  // The runner and its workers use different parts of a bundle.
  const cache = path.join(process.env.CODE_CACHE,
    `${path.basename(process.argv[1] ?? '')}-${path.basename(filename)}-${source.length}`);
  const cachedData = fs.existsSync(cache) ? fs.readFileSync(cache) : undefined;
  const script = new vm.Script(Module.wrap(source), { filename, cachedData });
  if (!cachedData) {
    process.once('exit', () => {
      fs.writeFileSync(`${cache}.${process.pid}`, script.createCachedData());
      fs.renameSync(`${cache}.${process.pid}`, cache);
    });
  }
  return script.runInThisContext().call(this.exports, this.exports, Module.createRequire(filename),
    this, filename, path.dirname(filename));
};
