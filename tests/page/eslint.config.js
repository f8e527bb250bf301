// Run from the top of the project, with --config.
import js from '@eslint/js';
import globals from 'globals';

export default [
  js.configs.recommended,
  { rules: { eqeqeq: 'error', 'no-var': 'error', 'prefer-const': ['error', { destructuring: 'all' }], 'max-lines-per-function': ['error', 50] } },
  { files: ['src/**'], languageOptions: { globals: { ...globals.browser, d3: 'readonly' } } },
  { files: ['tests/**'], languageOptions: { globals: { ...globals.node, ...globals.browser } } },
];
