// Reads the mappings of a source map. Node's own class can look up a place, but not list them.
const DIGITS = 'ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/';
const VALUES = Array.from({ length: 128 }, (_, code) => DIGITS.indexOf(String.fromCharCode(code)));

/**
 * @typedef {object} SourceMap
 * @property {string[]} [sources]
 * @property {(string | null)[]} [sourcesContent]
 * @property {string} [sourceRoot]
 * @property {string} [mappings]
 * @property {{offset: {line: number, column: number}, map: SourceMap}[]} [sections]
 */

/** @param {string} segment */
function decode(segment) {
  const numbers = [];
  for (let i = 0, value = 0, shift = 0; i < segment.length; i++) {
    const digit = VALUES[segment.charCodeAt(i)];
    value |= (digit & 31) << shift;
    shift += 5;
    if (digit & 32) continue;
    numbers.push(value & 1 ? -(value >>> 1) : value >>> 1);
    value = shift = 0;
  }
  return numbers;
}

/**
 * Calls `visit` for each mapping, in the order of the generated code. All count from 0.
 * @template File
 * @param {SourceMap} map
 * @param {(name: string, content?: string) => File} resolve Called once for each source.
 * @param {(line: number, column: number, file: File | undefined, sourceLine: number) => void} visit
 */
function forEachMapping(map, resolve, visit, start = { line: 0, column: 0 }) {
  for (const section of map.sections ?? []) forEachMapping(section.map, resolve, visit, section.offset);

  const prefix = map.sourceRoot ? map.sourceRoot.replace(/\/?$/, '/') : '';
  const files = (map.sources ?? []).map((name, index) => resolve(prefix + name, map.sourcesContent?.[index] ?? undefined));
  let source = 0;
  let sourceLine = 0;
  (map.mappings ?? '').split(';').forEach((segments, line) => {
    let column = line === 0 ? start.column : 0;
    for (const segment of segments ? segments.split(',') : []) {
      const numbers = decode(segment);
      column += numbers[0];
      source += numbers[1] ?? 0;
      sourceLine += numbers[2] ?? 0;
      visit(start.line + line, column, numbers.length > 1 ? files[source] : undefined, sourceLine);
    }
  });
}

module.exports = { forEachMapping };
