// Finds the project's own file behind a URL, or behind a name in a source map.
const { readFileSync, readdirSync, statSync } = require('node:fs');
const path = require('node:path');

const MAX_FILES = 50000;
const NOT_OURS = /^(node_modules|bower_components|\.(?!next$|nuxt$|output$|svelte-kit$).*)$/;

/** @param {string} name */
function segmentsOf(name) {
  const bare = name.replace(/[?#].*/s, '').replace(/^[\w-]+:\/\/[^/]*/, '');
  try {
    return decodeURIComponent(bare).split('/').filter((segment) => !/^\.*$/.test(segment));
  } catch {
    return bare.split('/');
  }
}

/** @type {(a: string[], b: string[]) => number} */
function countCommonEnd(a, b) {
  let count = 0;
  while (count < a.length && a.at(-1 - count) === b.at(-1 - count)) count++;
  return count;
}

class ProjectFiles {
  /** @type {Map<string, string[]> | undefined} By base name. */
  index;

  /** @param {string} root */
  constructor(root) {
    this.root = root;
  }

  /** @param {string} file Relative to the root. */
  read(file) {
    try {
      return readFileSync(path.join(this.root, file), 'utf8');
    } catch {
      return undefined;
    }
  }

  /** @param {string} name */
  listNamed(name) {
    if (!this.index) {
      this.index = new Map();
      const folders = [''];
      for (let i = 0, count = 0; i < folders.length && count < MAX_FILES; i++) {
        for (const entry of this.list(folders[i])) {
          const file = path.join(folders[i], entry.name);
          count++;
          if (entry.isFile()) this.index.set(entry.name, [...(this.index.get(entry.name) ?? []), file]);
          else if (entry.isDirectory() && !NOT_OURS.test(entry.name)) folders.push(file);
        }
      }
    }
    return this.index.get(name) ?? [];
  }

  /** @param {string} folder */
  list(folder) {
    try {
      return readdirSync(path.join(this.root, folder), { withFileTypes: true });
    } catch {
      return [];
    }
  }

  /**
   * @param {string} name An absolute path or a `file:` URL.
   * @returns {string | undefined} Relative to the root, if it is a file in the project.
   */
  findExact(name) {
    const absolute = name.startsWith('file:') ? `/${segmentsOf(name).join('/')}` : name;
    const file = path.isAbsolute(absolute) ? path.relative(this.root, absolute) : '..';
    if (/^\.\.(\/|$)|(^|\/)node_modules\//.test(file)) return undefined;
    try {
      return statSync(absolute).isFile() ? file : undefined;
    } catch {
      return undefined;
    }
  }

  /**
   * A server may serve any folder at any path, so the file is known by its name and its content.
   * @param {string} name
   * @param {string} [content] All or, for a script within a page, part of it.
   */
  find(name, content) {
    const segments = segmentsOf(name);
    if (segments.includes('node_modules')) return undefined;
    const last = segments.at(-1) ?? 'index.html';
    const names = path.extname(last) ? [last] : [`${last}.html`, `${last}.js`, 'index.html'];
    const candidates = names.flatMap((each) => this.listNamed(each))
      .map((file) => ({ file, common: countCommonEnd(segments, file.split('/')) }))
      .sort((a, b) => b.common - a.common);
    const wanted = content?.replaceAll('\r\n', '\n');
    return this.findExact(name) ?? candidates.find(({ file, common }) => (
      wanted === undefined ? common >= Math.min(segments.length, file.split('/').length) : this.read(file)?.replaceAll('\r\n', '\n').includes(wanted)
    ))?.file;
  }
}

module.exports = { ProjectFiles };
