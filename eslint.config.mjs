import js from '@eslint/js';
import globals from 'globals';

const BROWSER = ['data/example/public/**', 'data/example/**/client.js'];

export default [
  { ignores: ['_build/', 'tests/cli/notes/dist/'] },
  js.configs.recommended,
  { rules: { eqeqeq: 'error', 'no-var': 'error', 'prefer-const': 'error' } },
  { files: BROWSER, languageOptions: { globals: globals.browser } },
  { ignores: BROWSER, languageOptions: { globals: globals.nodeBuiltin } },
  { files: ['**/*.cjs'], languageOptions: { globals: globals.node } },
];
