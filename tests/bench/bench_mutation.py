"""`tdad mutate` against Stryker, on the same added lines of a Vitest project in TypeScript.

The tests leave gaps on purpose, at the lines that end with `// gap`.
"""

import os
import shutil
import sys
import tempfile
from pathlib import Path

from bench.measure import ENV, compare, time_interleaved, time_once
from support.mutation import find_ast_grep, land
from support.project import TDAD, Project

ROUNDS = 3
AT_MOST = 0.5
PACKAGES = Path(os.environ["TDAD_STRYKER"])

CHECKOUT = """\
export interface Item { price: number; count: number; isDigital?: boolean }

export function total(items: Item[], coupon?: string) {
  if (items.length === 0) {
    throw new RangeError('empty cart'); // gap
  }
  const sum = items.reduce((all, item) => all + item.price * item.count, 0);
  const ships = items.some((item) => !item.isDigital); // gap
  const fee = ships && sum < 50 ? 5 : 0; // gap
  let discount = 0;
  if (coupon === 'TEN') {
    discount = Math.min(sum / 10, 20);
  } else if (coupon === 'SHIP') { // gap
    discount = fee; // gap
  }
  return { sum, fee, due: sum + fee - discount };
}
""", """\
it('adds the fee to a small order', () => {
  expect(total([{ price: 10, count: 2 }])).toEqual({ sum: 20, fee: 5, due: 25 });
});
it('ships a large order free', () => {
  expect(total([{ price: 40, count: 2 }, { price: 1, count: 1 }]).due).toBe(81);
});
it('ships no download', () => {
  expect(total([{ price: 10, count: 1, isDigital: true }]).fee).toBe(0);
});
it('takes a tenth off, up to 20', () => {
  expect(total([{ price: 100, count: 1 }], 'TEN').due).toBe(90);
  expect(total([{ price: 900, count: 1 }], 'TEN').due).toBe(880);
});
"""

SLUGS = """\
export function slug(title: string, taken: string[] = []) {
  const words = title
    .toLowerCase()
    .split(/[^a-z0-9]+/)
    .filter((word) => word !== ''); // gap
  const base = words.slice(0, 6).join('-') || 'untitled'; // gap
  let name = base;
  let number = 1;
  while (taken.includes(name)) {
    number++;
    name = `${base}-${number}`;
  }
  return name.startsWith('admin') ? `page-${name}` : name; // gap
}
""", """\
it('joins the words in lower case', () => {
  expect(slug('Hello, Big World')).toBe('hello-big-world');
});
it('numbers a name that is taken', () => {
  expect(slug('News', ['news', 'news-2'])).toBe('news-3');
});
"""

PAGES = """\
export interface Query { page?: number; size?: number; tag?: string; order?: 'new' | 'old' }
export interface Post { id: number; tags?: string[]; isDraft: boolean }

const MAX_SIZE = 50;

function matches(post: Post, query: Query) {
  if (post.isDraft) return false;
  return !query.tag || post.tags?.includes(query.tag) === true; // gap
}

function link(query: Query, page: number) {
  const parts = [`page=${page}`];
  if (query.tag) parts.push(`tag=${encodeURIComponent(query.tag)}`); // gap
  return `?${parts.join('&')}`; // gap
}

export function list(posts: Post[], query: Query) {
  const size = Math.min(query.size ?? 10, MAX_SIZE);
  if (size <= 0) { // gap
    return { error: 'size must be positive' }; // gap
  }
  const found = posts.filter((post) => matches(post, query));
  found.sort((a, b) => (query.order === 'old' ? a.id - b.id : b.id - a.id)); // gap
  const last = Math.max(Math.ceil(found.length / size), 1);
  const page = Math.min(query.page ?? 1, last);
  const first = (page - 1) * size;
  return {
    ids: found.slice(first, first + size).map((post) => post.id),
    previous: page > 1 ? link(query, page - 1) : null,
    next: page < last ? link(query, page + 1) : null,
    isEmpty: found.length === 0, // gap
  };
}
""", """\
const posts = [1, 2, 3, 4, 5, 6]
  .map((id) => ({ id, tags: id < 3 ? ['a'] : [], isDraft: id === 6 }));
it('lists the newest first', () => {
  expect(list(posts, { size: 2 })).toMatchObject({ ids: [5, 4], previous: null, next: '?page=2' });
});
it('stops at the last page', () => {
  expect(list(posts, { size: 2, page: 9 }))
    .toMatchObject({ ids: [1], previous: '?page=2', next: null });
});
it('filters by tag', () => {
  expect(list(posts, { tag: 'a' }).ids).toEqual([2, 1]);
});
"""

CASES = {"total": CHECKOUT, "slug": SLUGS, "list": PAGES}


def make_project(folder, name):
    source, tests = CASES[name]
    tools = folder / "tools"
    tools.mkdir()
    (tools / "ast-grep").symlink_to(find_ast_grep())
    project = Project(folder / "project", ENV | {
        "PATH": f"{tools}:{ENV['PATH']}", "XDG_DATA_HOME": str(folder / "data"),
        "XDG_CACHE_HOME": str(folder / "cache")})
    shutil.copy(PACKAGES / "package.json", project.root)
    shutil.copytree(PACKAGES / "node_modules", project.root / "node_modules", symlinks=True)
    project.write(".gitignore", "node_modules/\nreports/\n")
    project.write(f"test/{name}.test.ts", "import { expect, it } from 'vitest';\n"
                  f"import {{ {name} }} from '../src/{name}';\n{tests}")
    project.write("stryker.config.json", {
        "testRunner": "vitest", "mutate": [f"src/{name}.ts"], "reporters": ["json"]})
    project.git("init", "--quiet")
    project.git("config", "user.name", "Test")
    project.git("config", "user.email", "test@example.invalid")
    project.tdad("init")
    project.tdad("add", name, "--folder", "lib", "--test", f"test/{name}.test.ts")
    land(project, f"lib/{name}", {f"src/{name}.ts": source})
    return project


def measure(folder, name):
    project = make_project(folder, name)
    inside = ["env", "-C", project.root, *(f"{key}={project.env[key]}" for key in (
        "PATH", "XDG_DATA_HOME", "XDG_CACHE_HOME"))]
    commands = {"tdad": [*inside, TDAD, "mutate", name, "--json"],
                "stryker": [*inside, "node_modules/.bin/stryker", "run"]}
    first = time_once(commands["tdad"])
    times = time_interleaved(commands, ROUNDS)

    strength = project.feature(f"lib/{name}")["strength"]
    report = project.read_json("reports/mutation/mutation.json")
    mutants = report["files"][f"src/{name}.ts"]["mutants"]
    theirs = [range(each["location"]["start"]["line"], each["location"]["end"]["line"] + 1)
              for each in mutants if each["status"] in ("Survived", "NoCoverage")]
    ours = {each["line"] for each in strength["survivors"]}
    planted = {number for number, line in enumerate(CASES[name][0].splitlines(), 1)
               if line.endswith("// gap")}
    shown = {line for line in planted if any(line in lines for lines in theirs)}
    assert shown, "Stryker shows no planted gap, so there is nothing to compare"
    # A survivor of several lines could hide a planted gap behind another.
    missed = sorted({lines.start for lines in theirs if not ours.intersection(lines)}
                    | (shown - ours))

    is_quick = compare(f"{name}: {strength['mutants']} mutants against {len(mutants)}",
                       times["tdad"], times["stryker"], AT_MOST)
    print(f"  the first run, which copies node_modules, took {first:.0f} ms\n"
          f"  of {len(planted)} planted gaps, TDAD shows {len(planted & ours)} and Stryker "
          f"{len(shown)}\n"
          f"  of Stryker's {len(theirs)} survivors, {len(missed)} are on lines where TDAD has none"
          f"{f': {missed}  MISSED' if missed else ''}", flush=True)
    return is_quick and not missed and "untried" not in strength


def main():
    results = []
    for name in sys.argv[1:] or CASES:
        with tempfile.TemporaryDirectory() as folder:
            results.append(measure(Path(folder).resolve(), name))
    return all(results)


sys.exit(not main())
