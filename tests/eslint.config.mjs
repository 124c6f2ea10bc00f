import js from '@eslint/js';
import globals from 'globals';

// Tests run in Node and hand functions to the browser, so both sets of globals apply.
export default [js.configs.recommended, { languageOptions: { globals: { ...globals.node, ...globals.browser, ...globals.serviceworker } } }];
