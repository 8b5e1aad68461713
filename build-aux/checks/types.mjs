// Runs tsc over the JavaScript that we ship. The example's prepared edits import each other as they
// will lie once applied, so their folders are laid over the example's as `rootDirs`.
import { spawnSync } from 'node:child_process';
import { mkdirSync, writeFileSync } from 'node:fs';
import { resolve } from 'node:path';
import ts from 'typescript';

const CONFIG = '_build/tsconfig.json';

const edits = ts.sys.readDirectory(resolve('data/example/.tdad/replay/edits'), ['.js']);
const overlays = edits.flatMap((file) => /^.*\/(?:fix|first-attempt|refactor)(?=\/)/.exec(file) ?? []);
const rootDirs = [resolve('data/example'), ...new Set(overlays)];

mkdirSync('_build', { recursive: true });
writeFileSync(CONFIG, JSON.stringify({ extends: '../tsconfig.json', compilerOptions: { rootDirs } }));
process.exit(spawnSync('node_modules/.bin/tsc', ['--project', CONFIG], { stdio: 'inherit' }).status ?? 1);
