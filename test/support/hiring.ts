import { expectMarked } from './marked.js';

export const CONTEXT = '// expect: no-untrusted-model-context';
export const MARKUP = '// expect: no-untrusted-markup';
export const LOST = '// expect: require-trust-label';
export const MIXED = '// expect: no-mixed-provenance';

/** A recruiter's application. `letter` is labelled, and no table has an owner. */
const APPLICATION = {
  'schema.sql': `
    CREATE TABLE applicants (
      id text PRIMARY KEY, stage text, score integer, remark text,
      letter text, letter_trust text NOT NULL DEFAULT 'untrusted'
    );
    CREATE TABLE memos (id text PRIMARY KEY, applicant_id text, words text, size integer);`,
  'app.ts': `
    import { tool } from 'ai';
    import mammoth from 'mammoth';
    import nodemailer from 'nodemailer';
    import { Pool } from 'pg';
    import { z } from 'zod';

    export const db = new Pool();
    export const mailer = nodemailer.createTransport({});

    /** @untrusted */
    export function declared(): string {
      return process.argv[2];
    }

    export async function inferred() {
      return (await mammoth.extractRawText({ path: 'cv.docx' })).value;
    }

    export async function applicant() {
      return (await db.query('SELECT * FROM applicants')).rows[0];
    }

    export const toolOf = (execute) => tool({ inputSchema: z.object({}), execute });
    export const clock = tool({ inputSchema: z.object({}), execute: () => Date.now() });`,
};

const IMPORTS = `import { generateObject, generateText, tool } from 'ai'; import { z } from 'zod'; import { Untrusted } from 'trustlint/untrusted'; import { applicant, clock, db, declared, inferred, mailer, toolOf } from './app';`;

/** Analyses the application with `code` as `case.tsx`, whose lines keep their numbers. */
export function expectHiring(code, files = {}, config = undefined) {
  return expectMarked({ ...APPLICATION, ...files, 'case.tsx': IMPORTS + code }, config);
}

/** The same, for the body of a function that has the parameters `box`, `id` and `typed`. */
export function expectBody(body, files = {}, config = undefined) {
  return expectHiring(`export async function run(box, id, typed) {${body}\n}`, files, config);
}

export function placesOf(spans) {
  return spans.map(({ file, line }) => `${file}:${line}`);
}
