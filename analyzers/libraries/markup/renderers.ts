import type { Role, Selector } from '../library.js';
import { sink } from '../common-roles.js';

/** The fault is reported where the markdown is rendered, and not again where its HTML goes. */
export function rendersMarkdown(from: Selector): Role[] {
  return [sink('markdown', from), { is: 'encoder', safeFor: ['html', 'markdown'], from: [from] }];
}
