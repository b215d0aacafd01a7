import type { Library } from '../library.js';
import { rendersMarkdown } from './renderers.js';

export default {
  name: 'MDX',
  packages: ['@mdx-js/mdx', 'next-mdx-remote', 'mdx-bundler'],
  members: {
    '{compile,compileSync,evaluate,evaluateSync,serialize}()': rendersMarkdown('0'),
    '{MDXRemote,compileMDX,bundleMDX}()': rendersMarkdown('0.source'),
  },
} satisfies Library;
