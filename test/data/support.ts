import { analyze } from '../../index.js';
import { folderWith } from '../support/folder.js';

/** Gives, for a line of the file, what the queries that cover it do with the watched columns. */
export async function usesByLine(files, file, columns) {
  const report = await analyze({ root: folderWith(files).path, config: { columns } });
  return (line) => {
    const covers = (at) => at.file === file && at.line <= line && line <= at.endLine;
    const where = (test) =>
      report.columns
        .filter(test)
        .map(({ table, column }) => `${table}.${column}`)
        .sort();
    const read = (test) => where(({ readers }) => readers.filter(covers).some(test));
    return {
      returns: read(({ certainty, filterOnly }) => certainty === 'certain' && !filterOnly),
      filters: read(({ certainty, filterOnly }) => certainty === 'certain' && filterOnly),
      writes: where(({ writers }) => writers.some(covers)),
      possible: read(({ certainty }) => certainty === 'possible'),
    };
  };
}
