import { api, byId, h, started, work } from './shell.js';

/** @param {string} href */
function loadStyle(href) {
  return new Promise((resolve) => {
    document.head.append(h('link', { rel: 'stylesheet', href, onload: resolve, onerror: resolve }));
  });
}

work(async () => {
  /** @type {string[]} */
  const assets = await api('GET', '/features.json');
  await Promise.all(assets.map((path) => (path.endsWith('.css') ? loadStyle(path) : import(path))));
  byId('unbuilt').hidden = assets.length > 0;
  await started.emit();
});
