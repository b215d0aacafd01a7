import { test } from 'vitest';
import { expectTickets, MARKUP, UNOWNED } from './tickets.js';

test('Sequelize', () =>
  expectTickets({
    'case.js': `
      import { DataTypes, Op, Sequelize } from 'sequelize';
      import { handler } from './helpers';
      const Ticket = new Sequelize('url').define(
        'Ticket',
        { accountId: DataTypes.TEXT, state: DataTypes.TEXT, body: DataTypes.TEXT },
        { tableName: 'tickets', underscored: true },
      );
      export async function show(box, body) {
        const ticket = await Ticket.findByPk(1); // returns
        box.innerHTML = ticket.body; ${MARKUP}
        box.innerHTML = ticket.state;
        await Ticket.findAll({ attributes: { exclude: ['body'] } });
        await Ticket.count({ where: { body: { [Op.like]: body } } }); // filters
        await Ticket.update({ body }, { where: { id: 1 } }); // writes
      }
      export const open = handler(({ id }) => Ticket.destroy({ where: { id } })); ${UNOWNED}
      export const scoped = handler(({ id }, { context: { accountId } }) => Ticket.destroy({ where: { id, accountId } }));`,
  }));

test('Sequelize, with a class', () =>
  expectTickets({
    'case.js': `
      import { DataTypes, Model } from 'sequelize';
      class Ticket extends Model {}
      Ticket.init({ body: DataTypes.TEXT }, { tableName: 'tickets' });
      export async function show(box) {
        box.innerHTML = (await Ticket.findOne()).body; // returns ${MARKUP}
      }`,
  }));

test('Mongoose', () =>
  expectTickets({
    'schema.sql': undefined,
    'case.js': `
      import mongoose from 'mongoose';
      import { handler } from './helpers';
      const fields = { accountId: String, state: String, body: String, bodyTrust: String };
      const Ticket = mongoose.model('Ticket', new mongoose.Schema(fields));
      export async function show(box, body) {
        const ticket = await Ticket.findById(1).lean(); // returns
        box.innerHTML = ticket.body; ${MARKUP}
        box.innerHTML = ticket.state;
        await Ticket.find().select('-body');
        await Ticket.countDocuments({ body: { $regex: body } }); // filters
        await Ticket.updateOne({ _id: 1 }, { $set: { body } }); // writes
      }
      export const open = handler(({ id }) => Ticket.deleteOne({ _id: id })); ${UNOWNED}
      export const scoped = handler(({ id }, { context: { accountId } }) => Ticket.deleteOne({ _id: id, accountId }));`,
  }));

test('a row of Sequelize writes itself', () =>
  expectTickets({
    'case.js': `
      import { DataTypes, Sequelize } from 'sequelize';
      import { handler } from './helpers';
      const Ticket = new Sequelize('url').define(
        'Ticket',
        { accountId: DataTypes.TEXT, state: DataTypes.TEXT, body: DataTypes.TEXT },
        { tableName: 'tickets', underscored: true },
      );
      export async function edit(box, body) {
        const ticket = await Ticket.findByPk(1); // returns
        box.innerHTML = ticket.toJSON().state + ticket.get('state') + ticket.get({ plain: true }).state;
        box.innerHTML = ticket.get('body'); ${MARKUP}
        ticket.state = 'closed';
        await ticket.save();
        await ticket.update({ state: 'open' });
        await ticket.update({ body }); // writes
        ticket.body = body;
        await ticket.save(); // writes
      }
      const load = (where) => Ticket.findOne({ where, attributes: ['id', 'accountId'] });
      export const open = handler(async ({ id }) => { await (await load({ id })).destroy(); }); ${UNOWNED}
      export const scoped = handler(async ({ id }, { context }) => {
        await (await load({ id, accountId: context.accountId })).destroy();
      });
      export const checked = handler(async ({ id }, { context }) => {
        const ticket = await load({ id });
        if (ticket.accountId === context.accountId) await ticket.update({ state: 'closed' });
      });`,
  }));

test('a document of Mongoose writes itself', () =>
  expectTickets({
    'schema.sql': undefined,
    'case.js': `
      import mongoose from 'mongoose';
      const fields = { state: String, body: String, bodyTrust: String };
      const Ticket = mongoose.model('Ticket', new mongoose.Schema(fields));
      export async function edit(box, body) {
        const ticket = await Ticket.findById(1); // returns
        box.innerHTML = ticket.toObject().state;
        ticket.state = 'closed';
        await ticket.save();
        await ticket.updateOne({ $set: { body } }); // writes
        ticket.body = body;
        await ticket.save(); // writes
      }`,
  }));

test('Sequelize, with operators', () =>
  expectTickets({
    'case.js': `
      import { DataTypes, Op, Sequelize } from 'sequelize';
      import { handler } from './helpers';
      const Ticket = new Sequelize('url').define(
        'Ticket',
        { accountId: DataTypes.TEXT, body: DataTypes.TEXT },
        { tableName: 'tickets', underscored: true },
      );
      export async function search(body) {
        await Ticket.unscoped().count({ where: { [Op.or]: [{ id: 1 }, { body }] } }); // filters
        await Ticket.findOrCreate({ where: { id: 1 }, defaults: { body } }); // returns // writes
      }
      const remove = (where) => Ticket.destroy({ where });
      export const both = handler(({ id }, { context: { accountId } }) => remove({ [Op.and]: [{ id }, { accountId }] }));
      export const either = handler(({ id }, { context: { accountId } }) => remove({ [Op.or]: { id, accountId } })); ${UNOWNED}`,
  }));
