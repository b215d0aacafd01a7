import { test } from 'vitest';
import { expectMarked } from '../support/marked.js';

const UNOWNED = '// expect: require-ownership-check';

test.each([
  ["@Table({ tableName: 'pets', underscored: true })", 'pets'],
  ['@Table', 'Pets'],
])('sequelize-typescript defines a table with %s', (decorator, table) =>
  expectMarked({
    'models.ts': `
      import { Column, DataType, ForeignKey, Model, PrimaryKey, Table } from 'sequelize-typescript';
      ${decorator}
      export class Pet extends Model {
        @PrimaryKey @Column(DataType.UUID) declare id: string;
        @Column({ type: DataType.INTEGER }) userId!: number;
        @Column name!: string;
        /** @untrusted */
        @Column(DataType.TEXT) story!: string;
      }
      @Table({ tableName: 'jabs' })
      export class Jab extends Model {
        @ForeignKey(() => Pet) @Column patient!: string;
      }
      @Table({ tableName: 'vaccines' })
      export class Vaccine extends Model {
        @Column name!: string;
      }`,
    'use.ts': `
      import { tool } from 'ai';
      import { Jab, Pet, Vaccine } from './models';
      export async function show(box) {
        const pet = await Pet.findOne();
        await pet.$set('jabs', []);
        box.innerHTML = pet.name;
        box.innerHTML = pet.story; // expect: no-untrusted-markup // sink: ${table}.story markup
      }
      export const tools = (userId) => [
        tool({ execute: ({ id }) => Pet.destroy({ where: { id } }) }), ${UNOWNED}
        tool({ execute: ({ id }) => Pet.destroy({ where: { id, userId } }) }),
        tool({ execute: ({ id }) => Jab.destroy({ where: { id } }) }), ${UNOWNED}
        tool({ execute: ({ id }) => Vaccine.destroy({ where: { id } }) }),
      ];`,
  }),
);
