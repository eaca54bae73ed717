// For ./dev lint, which installs these packages and puts them on NODE_PATH.
const js = require('@eslint/js');
const globals = require('globals');

module.exports = [
    js.configs.recommended,
    {
        languageOptions: { sourceType: 'script', globals: { ...globals.browser, Phaser: 'readonly' } },
        rules: { eqeqeq: 'error', 'prefer-const': 'error', 'no-unused-vars': ['error', { argsIgnorePattern: '^_+$' }] },
    },
    { files: ['**/*.cjs', 'tests/core/*.js'], languageOptions: { sourceType: 'commonjs', globals: globals.node } },
];
