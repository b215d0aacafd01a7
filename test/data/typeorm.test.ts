import { test } from 'vitest';
import { expectTickets, MARKUP, UNOWNED } from './tickets.js';

const ENTITIES = `
  import { BaseEntity, Column, DataSource, Entity, JoinColumn, ManyToOne, OneToMany, PrimaryColumn } from 'typeorm';
  @Entity('accounts')
  export class Account {
    @PrimaryColumn() id: string;
    @OneToMany(() => Ticket, (ticket) => ticket.account) tickets: Ticket[];
  }
  @Entity({ name: 'tickets' })
  export class Ticket extends BaseEntity {
    @PrimaryColumn() id: string;
    @Column({ name: 'account_id' }) accountId: string;
    @ManyToOne(() => Account) @JoinColumn({ name: 'account_id' }) account: Account;
    @Column() state: string;
    @Column('text', { name: 'body' }) message: string;
    @Column({ name: 'body_trust', default: 'untrusted' }) messageTrust: string;
  }
  @Entity('replies')
  export class Reply {
    @PrimaryColumn() id: string;
    @ManyToOne(() => Ticket, { eager: true }) ticket: Ticket;
  }
  export const source = new DataSource({});`;

const expectCode = (code) =>
  expectTickets({
    'schema.sql': undefined,
    'entities.ts': ENTITIES,
    'case.ts': `
      import { DataSource, EntityManager, ILike, Repository } from 'typeorm';
      import { Account, Reply, source, Ticket } from './entities';
      import { handler } from './helpers';
      const tickets = source.getRepository(Ticket);${code}`,
  });

test('columns', () =>
  expectCode(`
    export async function run(id, message) {
      await tickets.save(tickets.create({ id, message })); // writes
      return [
        await tickets.find(), // returns
        await tickets.find({ select: { id: true } }),
        await tickets.countBy({ message: ILike(message) }), // filters
        await source.manager.find(Account),
        await source.manager.find(Account, { relations: { tickets: true } }), // returns
        await source.manager.find(Reply), // returns
        await tickets.createQueryBuilder('t').select('t.id').where('t.message = :message', { message }).getMany(), // filters
        await source.createQueryBuilder(Account, 'a').leftJoinAndSelect('a.tickets', 't').getMany(), // returns
        await tickets.update(id, { message }), // writes
        await source.query('SELECT body FROM tickets'), // returns
      ];
    }
    export async function edit(id, message) {
      const ticket = await tickets.findOneByOrFail({ id }); // returns
      ticket.state = 'shut';
      await tickets.save(ticket);
      const fresh = new Ticket();
      fresh.message = message;
      await source.manager.save(fresh); // writes
      await source.manager.save(source.manager.create(Ticket, { message })); // writes
    }`));

test('text', () =>
  expectCode(`
    export async function show(box) {
      const [reply] = await source.manager.find(Reply); // returns
      box.innerHTML = reply.ticket.message; ${MARKUP}
      box.innerHTML = reply.ticket.state;
      const raw = await tickets.createQueryBuilder('t').getRawOne(); // returns
      box.innerHTML = raw.t_body; ${MARKUP}
      box.innerHTML = raw.t_state;
    }`));

test('ownership', () =>
  expectCode(`
    export const open = handler(({ id }) => tickets.delete(id)); ${UNOWNED}
    export const scoped = handler(({ id }, { context: { accountId } }) => tickets.delete({ id, accountId }));
    export const either = handler(({ id }, { context: { accountId } }) => tickets.delete([{ id }, { accountId }])); ${UNOWNED}
    export const built = handler(({ id }, { context: { account } }) =>
      tickets.createQueryBuilder().delete().where('id = :id', { id }).andWhere('account_id = :account', { account }).execute());
    export const related = handler(({ id }, { context: { account } }) => source.transaction(async (manager) => {
      const ticket = await manager.findOneOrFail(Ticket, { select: { id: true }, where: { id, account: { id: account } } });
      await manager.remove(ticket);
    }));
    export const saved = handler(async ({ id }) => {
      const ticket = await tickets.findOneOrFail({ select: { id: true }, where: { id } });
      ticket.state = 'shut';
      await tickets.save(ticket); ${UNOWNED}
    });`));

test('ways to get a repository', () =>
  expectCode(`
    import { InjectRepository } from '@nestjs/typeorm';
    export class Injected {
      constructor(@InjectRepository(Ticket) private readonly tickets: Repository<Ticket>) {}
      all() {
        return this.tickets.find(); // returns
      }
    }
    export class Custom extends Repository<Ticket> {
      constructor(source: DataSource) {
        super(Ticket, source.createEntityManager());
      }
      open() {
        return this.findBy({ state: 'open' }); // returns
      }
    }
    export const typed = (repository: Repository<Ticket>) => repository.find(); // returns
    export const managed = (manager: EntityManager) => manager.getRepository('Ticket').find(); // returns
    export const extended = tickets.extend({
      shut() {
        return this.findBy({ state: 'shut' }); // returns
      },
    });
    export const viaExtension = () => extended.shut();
    export async function activeRecord(box, message) {
      const ticket = await Ticket.findOneBy({ state: 'open' }); // returns
      box.innerHTML = ticket.message; ${MARKUP}
      await Ticket.update({ state: 'open' }, { message }); // writes
    }`));

test('migrations', () =>
  expectTickets({
    'schema.sql': undefined,
    'migrations/1-tickets.ts': `
      import type { MigrationInterface, QueryRunner } from 'typeorm';
      export class Tickets1 implements MigrationInterface {
        async up(runner: QueryRunner) {
          await runner.query(\`CREATE TABLE "tickets" ("id" text, "body" text, "body_trust" text)\`);
        }
        async down(runner: QueryRunner) {
          await runner.query(\`DROP TABLE "tickets"\`);
        }
      }`,
    'case.ts': `
      import type { DataSource } from 'typeorm';
      export const all = (source: DataSource) => source.query('SELECT * FROM tickets'); // returns`,
  }));
