import { describe, test } from 'vitest';
import { expectTickets, MARKUP, UNOWNED } from './tickets.js';

const MODELS = `
  model Account {
    id      String   @id
    name    String
    tickets Ticket[]
    @@map("accounts")
  }
  model Ticket {
    id        String  @id
    accountId String  @map("account_id")
    account   Account @relation(fields: [accountId], references: [id])
    state     String
    text      String  @map("body")
    textTrust String  @default("untrusted") @map("body_trust")
    replies   Reply[]
    @@unique([accountId, id])
    @@map("tickets")
  }
  model Reply {
    id       String @id
    ticketId String @map("ticket_id")
    ticket   Ticket @relation(fields: [ticketId], references: [id])
    answer   String
    @@map("replies")
  }`;

const expectProject = (files) =>
  expectTickets({ 'schema.sql': undefined, 'prisma/schema.prisma': MODELS, ...files });

describe('Prisma', () => {
  const expectCode = (code, files = {}) =>
    expectProject({
      'db.ts': `
        import { PrismaClient } from '@prisma/client';
        const shared = globalThis as unknown as { prisma?: PrismaClient };
        export const prisma = shared.prisma ?? new PrismaClient();`,
      'case.ts': `import { Prisma } from '@prisma/client'; import { prisma } from './db'; import { handler } from './helpers';${code}`,
      ...files,
    });

  test('columns', () =>
    expectCode(`
      const summary = { id: true, state: true } satisfies Prisma.TicketSelect;
      export async function run(id, text, full) {
        return [
          await prisma.ticket.findMany(), // returns
          await prisma.ticket.findMany({ select: summary }),
          await prisma.ticket.findMany({ select: { ...summary, text: full } }), // returns
          await prisma.ticket.findMany({ omit: { text: true } }),
          await prisma.ticket.count({ where: { text: { contains: text } } }), // filters
          await prisma.account.findMany({ where: { tickets: { some: { text } } } }), // filters
          await prisma.reply.findMany({ orderBy: { ticket: { text: 'asc' } } }), // filters
          await prisma.account.findMany({ include: { tickets: true } }), // returns
          await prisma.account.findMany({ include: { _count: { select: { tickets: true } } } }),
          await prisma.ticket.groupBy({ by: ['text'] }), // returns
          await prisma.ticket.update({ where: { id }, data: { state: 'open' } }), // returns
          await prisma.ticket.updateMany({ data: { text } }), // writes
          await prisma.account.update({ where: { id }, data: { tickets: { create: [{ id, text }] } } }), // writes
          await prisma.$queryRaw\`SELECT body FROM tickets\`, // returns
          await prisma.$queryRaw(Prisma.sql\`SELECT id FROM tickets \${text ? Prisma.sql\`WHERE body = \${text}\` : Prisma.empty}\`), // filters
        ];
      }
      export async function discard(id) {
        await prisma.ticket.delete({ where: { id } });
      }`));

  test('text', () =>
    expectCode(`
      export async function show(box, id) {
        const reply = await prisma.reply.findUniqueOrThrow({ where: { id }, include: { ticket: true } }); // returns
        box.innerHTML = reply.ticket.text; ${MARKUP}
        box.innerHTML = reply.ticket.state + reply.answer;
        const [tickets, count] = await prisma.$transaction([prisma.ticket.findMany(), prisma.ticket.count()]); // returns
        box.innerHTML = tickets[0].text; ${MARKUP}
        box.innerHTML = count;
        const vetted = await prisma.ticket.findFirst({ where: { textTrust: 'staff' } }); // returns
        box.innerHTML = vetted.text;
      }`));

  test('ownership', () =>
    expectCode(`
      export const open = handler(async ({ id }) => { await prisma.ticket.delete({ where: { id } }); }); ${UNOWNED}
      export const scoped = handler(({ id }, { context: { accountId } }) => prisma.ticket.deleteMany({ where: { id, accountId } }));
      export const compound = handler(async ({ id }, { context: { accountId } }) => {
        await prisma.ticket.delete({ where: { accountId_id: { id, accountId } } });
      });
      export const related = handler(({ id }, { context: { accountId } }) => prisma.reply.deleteMany({ where: { id, ticket: { account: { id: accountId } } } }));
      export const child = handler(({ id }) => prisma.reply.deleteMany({ where: { id } })); ${UNOWNED}
      export const linked = handler(({ id }) => prisma.reply.create({ data: { answer: 'Done', ticket: { connect: { id } } } })); ${UNOWNED}
      export const linkedOwn = handler(({ id }, { context: { accountId } }) => prisma.reply.create({ data: { answer: 'Done', ticket: { connect: { id, accountId } } } }));
      export const nested = handler(async ({ id }, { context: { accountId } }) => {
        await prisma.account.update({ where: { id: accountId }, data: { tickets: { delete: { id } } } });
      });
      export const fetched = handler(({ id }, { context: { accountId } }) => prisma.$transaction(async (tx) => {
        await tx.ticket.findFirstOrThrow({ where: { id, accountId }, select: { id: true } });
        await tx.ticket.delete({ where: { id } });
      }));`));

  test('ways to get a client', () =>
    expectProject({
      'generated.ts': `
        import { PrismaClient } from './generated/prisma/client';
        const db = new PrismaClient({ omit: { ticket: { text: true } } }).$extends({});
        export const hidden = () => db.ticket.findMany();
        export const asked = () => db.ticket.findMany({ omit: { text: false } }); // returns`,
      'nest.ts': `
        import { Injectable } from '@nestjs/common';
        import { Prisma, PrismaClient } from '@prisma/client';
        @Injectable()
        export class PrismaService extends PrismaClient {
          own() {
            return this.ticket.findMany(); // returns
          }
        }
        @Injectable()
        export class Tickets {
          constructor(private readonly prisma: PrismaService) {}
          all() {
            return this.prisma.ticket.findMany(); // returns
          }
        }
        export const inside = (tx: Prisma.TransactionClient) => tx.ticket.findFirst(); // returns
        export const unseen = ({ ctx }) => ctx.db.ticket.findFirst({ where: {} }); // returns
        export const lookalike = ({ services }) => services.ticket.create({ text: '' });
        export const narrowed = (tx: Omit<PrismaClient, '$connect'>) => tx.ticket.findFirst(); // returns`,
      'module.ts': `
        import { PrismaService } from 'nestjs-prisma';
        export const all = (prisma: PrismaService) => prisma.ticket.findMany(); // returns`,
      'case.cjs': `
        const { PrismaClient } = require('@prisma/client');
        const { ticket } = new PrismaClient();
        exports.all = () => ticket.findMany(); // returns`,
    }));

  test('TypedSQL', () =>
    expectCode(
      `import { ticketsIn } from '@prisma/client/sql';
      export async function show(box) {
        const [row] = await prisma.$queryRawTyped(ticketsIn('open')); // returns
        box.innerHTML = row.body; ${MARKUP}
        box.innerHTML = row.state;
      }`,
      {
        'prisma/sql/ticketsIn.sql':
          'SELECT state, body FROM tickets WHERE state = $1 -- // returns',
      },
    ));
});

describe('Prisma 8', () => {
  const expectCode = (code) =>
    expectProject({
      'prisma/schema.prisma': undefined,
      'prisma/contract.prisma': `// use prisma-8\n${MODELS}`,
      'db.ts': `import postgres from '@prisma/orm-postgres/runtime'; export const db = postgres({});`,
      'case.ts': `import { db } from './db'; import { handler } from './helpers'; const { Ticket, Account } = db.orm.public;${code}`,
    });

  test('columns and text', () =>
    expectCode(`
      export async function run(box, id, text) {
        const ticket = await Ticket.where({ id }).first(); // returns
        box.innerHTML = ticket.text; ${MARKUP}
        box.innerHTML = ticket.state;
        await Ticket.select('id', 'state').all();
        await Ticket.where((t) => t.text.ilike(text)).select('id').all(); // filters
        const [account] = await Account.include('tickets').all(); // returns
        box.innerHTML = account.tickets[0].text; ${MARKUP}
        await Account.include('tickets', (tickets) => tickets.select('id')).all();
        await Ticket.create({ id, text }); // writes
      }`));

  test('ownership', () =>
    expectCode(`
      export const open = handler(async ({ id }) => { await Ticket.where({ id }).deleteAll(); }); ${UNOWNED}
      export const scoped = handler(async ({ id }, { context: { accountId } }) => {
        await Ticket.where({ id }).where((t) => t.accountId.eq(accountId)).deleteAll();
      });`));
});
