import fc from 'fast-check';
import {
  AGENT,
  FIXED_NOTES,
  LABELLED_TABLE,
  mailTool,
  PLAIN_TABLE,
  READ_NOTES,
  SAFE_MAIL_TOOL,
} from './samples.js';

const VERSIONS = {
  'db/schema.sql': [LABELLED_TABLE, PLAIN_TABLE],
  'src/notes.ts': [READ_NOTES, FIXED_NOTES, "export * from './other';\n"],
  'src/other.ts': [READ_NOTES, FIXED_NOTES, mailTool(), SAFE_MAIL_TOOL],
  'src/agent.ts': [AGENT, AGENT.replace('reorder: server.reorder', '')],
};

const edit = fc
  .tuple(
    fc.constantFrom(
      ...Object.entries(VERSIONS).flatMap(([file, texts]) => texts.map((text) => [file, text])),
    ),
    fc.nat(2),
  )
  .map(([[file, text], blankLines]) => ({ [file]: '\n'.repeat(blankLines) + text }));

/** Sequences of edits to `NOTES_PROJECT`, which make findings come, go and move. */
export const edits = fc.array(edit, { minLength: 3, maxLength: 6 });
