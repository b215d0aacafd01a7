import type { Role, Selector } from '../library.js';
import { encodesHtml, sink } from '../common-roles.js';

/** The fault is reported where the markdown is rendered, and not again where its HTML is shown. */
export function rendersMarkdown(from: Selector): Role[] {
  return [sink('markdown', from), encodesHtml(from)];
}
