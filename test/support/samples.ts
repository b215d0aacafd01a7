export const RECIPIENT_RULE = 'no-proposal-recipient';

/** A tool that mails whoever the model names, on line 9 (10 with a comment), unless `to` is fixed. */
export function mailTool({ name = 'invite', to = 'address', comment = '' } = {}) {
  return `import { tool } from 'ai';
import { Resend } from 'resend';
import { z } from 'zod';

const resend = new Resend();
export const ${name} = tool({
  inputSchema: z.object({ address: z.string() }),
  execute: async ({ address }) => {${comment && `\n    ${comment}`}
    await resend.emails.send({ from: 'shop@example.com', to: ${to}, text: '${name}' });
  },
});
`;
}

export const SAFE_MAIL_TOOL = mailTool({ to: "'desk@example.com'" });

export const PLAIN_TABLE = 'create table orders (id uuid primary key, notes text);\n';
export const LABELLED_TABLE = `${PLAIN_TABLE}comment on column orders.notes is '@untrusted';\n`;

export const READ_NOTES = `import { Pool } from 'pg';

const pool = new Pool();
export async function readNotes() {
  const { rows } = await pool.query('select notes from orders');
  return rows[0].notes;
}
`;

export const FIXED_NOTES = "export async function readNotes() {\n  return 'none';\n}\n";

/** Gives what `./notes` reads to a model with tools, on line 6. */
export const AGENT = `import { generateText } from 'ai';
import { readNotes } from './notes';

export async function plan(model, server) {
  const prompt = await readNotes();
  return generateText({ model, prompt, tools: { reorder: server.reorder } });
}
`;

export const NOTES_PROJECT = {
  'db/schema.sql': LABELLED_TABLE,
  'src/notes.ts': READ_NOTES,
  'src/agent.ts': AGENT,
};
