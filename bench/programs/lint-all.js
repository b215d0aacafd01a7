// Lints every listed file once, as `eslint .` does.
import { readFileSync } from 'node:fs';
import { createLinter } from './linter.js';

const [config, root, fileList] = process.argv.slice(2);
const linter = await createLinter(config, root);
await linter.lintFiles(JSON.parse(readFileSync(fileList, 'utf8')));
