import { describe, test } from 'vitest';
import { expectMarked } from '../support/marked.js';

const MARKUP = '// expect: no-untrusted-markup';

const SCHEMA = `
  enum Trust {
    staff
    untrusted
    EXTERNAL @map("untrusted_partner")
  }
  model Article {
    id        String @id
    body      String
    bodyTrust Trust  @default(untrusted)
  }`;

const showing = (imports, body) => `
  import { PrismaClient } from '@prisma/client';
  ${imports}
  const prisma = new PrismaClient();
  export async function show(box: HTMLElement) {
    const all = await prisma.article.findMany();
    ${body}
  }`;

const labelledBy = (label, marker = '') => `{
  const [picked] = await prisma.article.findMany({ where: { bodyTrust: ${label} } });
  box.innerHTML = picked.body; ${marker}
  for (const it of all) if (it.bodyTrust === ${label}) box.innerHTML = it.body; ${marker}
  box.innerHTML = all.filter((it) => it.bodyTrust === ${label})[0].body; ${marker}
}`;

describe('a member of a Prisma enum is a label', () => {
  test.each([
    [`import { Trust } from '@prisma/client';`, 'Trust'],
    [`import { $Enums } from '@prisma/client';`, '$Enums.Trust'],
    [`import * as client from '@prisma/client';`, 'client.Trust'],
    [`import client from '@prisma/client';`, 'client.$Enums.Trust'],
    [`const { Trust } = require('@prisma/client');`, 'Trust'],
    [`import { Trust as Label } from './generated/prisma/enums';`, 'Label'],
    [`import { $Enums } from './generated/prisma/client';`, '$Enums.Trust'],
    [`import * as enums from './generated/prisma/enums';`, 'enums.Trust'],
    [`import { Trust } from './package';`, 'Trust'],
    [`import { Trust } from './output';`, 'Trust'],
  ])('%s', (imports, name) =>
    expectMarked({
      'schema.prisma': SCHEMA,
      'package.ts': `export * from '@prisma/client';`,
      'output.ts': `export * from './generated/prisma/client';`,
      'show.ts': showing(
        imports,
        labelledBy(`${name}.staff`) +
          labelledBy(`${name}.untrusted`, MARKUP) +
          labelledBy(`${name}.EXTERNAL`, MARKUP),
      ),
    }),
  );

  test('unless it comes from another package', () =>
    expectMarked({
      'schema.prisma': SCHEMA,
      'show.ts': showing(`import { Trust } from '@acme/trust';`, labelledBy('Trust.staff', MARKUP)),
    }));

  test('and the other members of an absent file may be anything', () =>
    expectMarked({
      'schema.prisma': SCHEMA,
      'show.ts': showing(
        `import { Trust } from './generated/graphql';`,
        `if (Trust.Other) box.innerHTML = all[0].body; ${MARKUP}`,
      ),
    }));
});

test.each(['pgEnum', `pgSchema('app').enum`])('the values of %s are labels', (maker) =>
  expectMarked({
    'show.ts': `
      import { eq } from 'drizzle-orm';
      import { drizzle } from 'drizzle-orm/node-postgres';
      import { pgEnum, pgSchema, pgTable, text } from 'drizzle-orm/pg-core';
      const trust = ${maker}('trust', ['staff', 'untrusted']);
      const articles = pgTable('articles', { body: text(), bodyTrust: trust() });
      const db = drizzle(process.env.DATABASE_URL);
      export async function show(box: HTMLElement) {
        const [staff, untrusted] = trust.enumValues;
        const [ours] = await db.select().from(articles).where(eq(articles.bodyTrust, staff));
        box.innerHTML = ours.body;
        const [theirs] = await db.select().from(articles).where(eq(articles.bodyTrust, untrusted));
        box.innerHTML = theirs.body; ${MARKUP}
      }`,
  }),
);
