/** Properties of an element that show what is assigned to them. */
export const MARKUP_PROPERTIES = new Map<string, 'html' | 'screen'>([
  ['innerHTML', 'html'],
  ['outerHTML', 'html'],
  ['srcdoc', 'html'],
  ['textContent', 'screen'],
  ['innerText', 'screen'],
]);

/** Attributes of a JSX element that show their value, or a field of it. */
export const MARKUP_ATTRIBUTES = new Map<string, { sink: 'html' | 'screen'; field?: string }>([
  ['dangerouslySetInnerHTML', { sink: 'html', field: '__html' }],
  ['innerHTML', { sink: 'html' }],
  ['srcDoc', { sink: 'html' }],
  ['value', { sink: 'screen' }],
  ['defaultValue', { sink: 'screen' }],
]);

/** Methods of any element, with the position of the argument that is parsed as HTML. */
export const MARKUP_METHODS = new Map([
  ['insertAdjacentHTML', 1],
  ['setHTMLUnsafe', 0],
  ['createContextualFragment', 0],
]);
