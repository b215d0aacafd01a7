import { test } from 'vitest';
import { expectTickets, MARKUP } from './tickets.js';

const READER = `
  import { Pool } from 'pg';
  export async function show(box) {
    const { rows } = await new Pool().query('SELECT * FROM tickets'); // returns
    box.innerHTML = rows[0].body; ${MARKUP}
    box.innerHTML = rows[0].id;
  }`;

test.each(
  Object.entries({
    'JSDoc in a Drizzle table': {
      'tables.ts': `
        import * as t from 'drizzle-orm/sqlite-core';
        const stamps = { createdAt: t.integer('created_at') };
        export const tickets = t.sqliteTable('tickets', {
          id: t.text('id'),
          /** @untrusted */
          body: t.text('body').notNull(),
          ...stamps,
        });`,
    },
    'a Drizzle table from a creator, with an enum label': {
      'tables.ts': `
        import { pgEnum, pgTableCreator } from 'drizzle-orm/pg-core';
        const trust = pgEnum('trust', ['staff', 'untrusted']);
        const table = pgTableCreator((name) => \`\${name}s\`);
        export const tickets = table('ticket', (d) => ({ id: d.uuid(), body: d.text(), bodyTrust: trust('body_trust') }));`,
    },
    'JSDoc on an inherited TypeORM column': {
      'base.ts': `
        import { Column, PrimaryGeneratedColumn } from 'typeorm';
        export abstract class Written {
          @PrimaryGeneratedColumn('uuid') id!: string;
          /** @untrusted */
          @Column({ type: 'text', nullable: true }) body!: string | null;
        }`,
      'ticket.ts': `
        import { Entity } from 'typeorm';
        import { Written } from './base';
        @Entity('tickets') export class Ticket extends Written {}`,
    },
    'a TypeORM entity schema': {
      'ticket.js': `
        const { EntitySchema } = require('typeorm');
        module.exports = new EntitySchema({
          name: 'Ticket',
          tableName: 'tickets',
          columns: { id: { type: Number, primary: true }, body: { type: 'text' }, bodyTrust: { type: 'text', name: 'body_trust' } },
        });`,
      'all.js': `
        const { DataSource } = require('typeorm');
        exports.all = () => new DataSource({}).getRepository(require('./ticket')).find(); // returns`,
    },
    'a comment in a Knex migration': {
      'db/migrations/1_tickets.mjs': `
        export const up = async function (knex) {
          await knex.schema.createTable('tickets', function (table) {
            table.uuid('id').primary();
            table.text('body').comment('@untrusted');
          });
        };`,
    },
    'Knex migrations as an object, with raw SQL': {
      'migrations/1_tickets.cjs': `
        module.exports = {
          async up(db) {
            await db.schema.raw('CREATE TABLE tickets (id int, body text)');
            await db.schema.table('tickets', (t) => t.enu('body_trust', ['staff', 'untrusted']));
          },
          down: (db) => db.schema.dropTable('tickets'),
        };`,
    },
    'an untyped Kysely migration': {
      'migrations/1_tickets.js': `
        export async function up(db) {
          await db.schema.createTable('tickets').addColumn('id', 'serial').addColumn('body', 'text').addColumn('body_trust', 'text').execute();
        }`,
    },
    'DDL in a string': {
      'store.js': `
        export const setUp = (db) => db.exec(\`
          CREATE TABLE IF NOT EXISTS tickets (id INTEGER PRIMARY KEY AUTOINCREMENT, body TEXT);
          ALTER TABLE tickets ADD COLUMN body_trust TEXT;\`);`,
    },
    'Prisma files with a comment': {
      'prisma/schema/main.prisma': 'datasource db {\n provider = "postgresql"\n}',
      'prisma/schema/ticket.prisma': `
        model Ticket {
          id   String @id
          body String /// @untrusted
          @@map(name: "tickets")
        }`,
    },
  }),
)('%s', (_name, files) => expectTickets({ 'schema.sql': undefined, 'case.ts': READER, ...files }));

test('a view that Drizzle defines', () =>
  expectTickets({
    'tables.ts': `
      import { drizzle } from 'drizzle-orm/node-postgres';
      import { pgTable, pgView, text } from 'drizzle-orm/pg-core';
      const tickets = pgTable('tickets', { id: text(), body: text() });
      const feed = pgView('feed').as((qb) => qb.select({ id: tickets.id, said: tickets.body }).from(tickets)); // returns
      export async function show(box) {
        const [row] = await drizzle('url').select().from(feed); // returns
        box.innerHTML = row.said; ${MARKUP}
        box.innerHTML = row.id;
        await drizzle('url').select({ id: feed.id }).from(feed);
      }`,
  }));

test('a TypeORM view and hidden column', () =>
  expectTickets({
    'schema.sql': undefined,
    'entities.ts': `
      import { Column, DataSource, Entity, PrimaryColumn, ViewColumn, ViewEntity } from 'typeorm';
      @Entity('tickets')
      class Ticket {
        @PrimaryColumn() id: string;
        @Column({ select: false }) body: string;
        @Column() bodyTrust: string;
      }
      @ViewEntity({ expression: 'SELECT id, body AS said FROM tickets' }) // returns
      class Feed {
        @ViewColumn() id: string;
        @ViewColumn() said: string;
      }
      export async function show(source: DataSource, box) {
        await source.getRepository(Ticket).find();
        await source.getRepository(Ticket).createQueryBuilder('t').addSelect('t.body').getMany(); // returns
        box.innerHTML = (await source.getRepository(Feed).find())[0].said; // returns ${MARKUP}
      }`,
  }));
