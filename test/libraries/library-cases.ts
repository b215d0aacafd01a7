import { describe, expect, test } from 'vitest';
import { expectMarked } from '../support/marked.js';

/** The rest of the application, which every case can call without importing it. */
const APPLICATION = {
  'schema.sql': `
    CREATE TABLE reviews (id text PRIMARY KEY, body text, body_trust text DEFAULT 'untrusted');
    CREATE TABLE bookings (id text PRIMARY KEY, user_id text NOT NULL, state text);`,
  'app.ts': `
    import { tool } from 'ai';
    import nodemailer from 'nodemailer';
    import { Pool } from 'pg';
    import { z } from 'zod';

    export const pool = new Pool();

    /** @untrusted */
    export function letter(): string {
      return process.argv[2];
    }

    export function mail(to) {
      return nodemailer.createTransport({}).sendMail({ to, text: 'Hello' });
    }

    export async function review() {
      const { rows } = await pool.query('SELECT id, body, body_trust FROM reviews');
      return rows[0];
    }

    export const agentTool = (execute) => tool({ inputSchema: z.any(), execute });`,
};

const IMPORTS = `
  import { z } from 'zod';
  import { agentTool, letter, mail, pool, review } from './app';`;

export function expectCase(code, files = {}) {
  return expectMarked({ ...APPLICATION, ...files, 'case.tsx': IMPORTS + code });
}

/**
 * Tests a group of models. Each case is named after its library, perhaps with a topic after a
 * colon. Its marked lines must be reported and its other lines must not.
 */
export function describeModels(libraries, cases) {
  describe('models', () => {
    test.each(Object.entries(cases))('%s', (_name, code) => expectCase(code));

    test('every model has a case', () => {
      const tested = new Set(Object.keys(cases).map((name) => name.split(':')[0]));
      expect(tested).toEqual(new Set(libraries.map(({ name }) => name)));
    });
  });
}

/** `write` copies `entry` out of the database, which loses the label unless that is in it. */
export function copies(imports, write) {
  return `
    ${imports}
    export async function unlabelled() {
      const entry = { text: (await review()).body };
      await ${write}; // expect: require-trust-label
    }
    export async function labelled() {
      const { body, body_trust } = await review();
      const entry = { text: body, trust: body_trust };
      await ${write};
    }
    export async function labelledOutright() {
      const entry = { text: (await review()).body, trust: 'untrusted' };
      await ${write};
    }`;
}

/** `read` is known to change nothing for the model's `day`, and `other` is not. */
export function onlyReads(imports, read, other) {
  return `
    ${imports}
    export const known = agentTool(async ({ day }) => await ${read}); // verdict: not-privileged
    export const unseen = agentTool(async ({ day }) => await ${other}); // verdict: unknown`;
}
