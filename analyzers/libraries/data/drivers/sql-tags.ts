import type { Library } from '../../library.js';

/** Tags that only make a statement, which a driver is then given. */
export const sqlTags: Library = {
  name: 'SQL template tags',
  packages: ['sql-template-strings', 'sql-template-tag'],
  aliases: { $fragment: ['()', '{SQL,sql,raw,join}()', 'empty'] },
  members: {},
};
