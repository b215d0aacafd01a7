import { createHash } from 'node:crypto';
import { readFileSync } from 'node:fs';
import type { Element } from 'hast';
import { h } from 'hastscript';
import { packageFile } from '../../../rules/package-info.js';

const STYLES = ['theme', 'layout', 'parts', 'graph', 'print'];
const SCRIPTS = ['theme', 'filters', 'folding', 'keyboard', 'graph'];

/** The inlined styles and scripts, after a policy that lets nothing else load or run. */
export function assets(): Element[] {
  const style = STYLES.map((name) => read(`cli/formats/html/styles/${name}.css`)).join('\n');
  const scripts = SCRIPTS.map((name) => read(`dist/cli/formats/html/browser/${name}.js`));
  const policy = [
    "default-src 'none'",
    "base-uri 'none'",
    "form-action 'none'",
    'img-src data:',
    `style-src ${hashOf(style)}`,
    `script-src ${scripts.map(hashOf).join(' ')}`,
  ];
  return [
    h('meta', { httpEquiv: 'Content-Security-Policy', content: policy.join('; ') }),
    // Without an icon, a browser asks the server for one.
    h('link', { rel: 'icon', href: 'data:,' }),
    h('style', style),
    ...scripts.map((script) => h('script', { type: 'module' }, script)),
  ];
}

/** A browser hashes the text after it has normalised the line ends. */
function read(path: string): string {
  return readFileSync(packageFile(path), 'utf8').replaceAll('\r\n', '\n');
}

function hashOf(text: string): string {
  return `'sha256-${createHash('sha256').update(text).digest('base64')}'`;
}
