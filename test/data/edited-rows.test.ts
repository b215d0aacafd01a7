import { expect, test } from 'vitest';
import { expectMarked } from '../support/marked.js';

const ENTITY = `
  import { Column, Entity, PrimaryColumn, Repository } from 'typeorm';
  @Entity('claims')
  export class Claim {
    @PrimaryColumn() id!: number;
    @Column() state!: string;
    @Column() story!: string;
    @Column({ default: 'untrusted' }) storyTrust!: string;
    remark(words: string) { this.story += '\\nAssessor: ' + words; }
    close() { this.state = 'closed'; }
  }`;

test.for([
  ['claim.story += words;', '// expect: no-mixed-provenance'],
  ['claim.remark(words);', '// expect: no-mixed-provenance'],
  ['claim.close();', ''],
])('TypeORM saves what `%s` has changed', ([edit, marker]) =>
  expectMarked({
    'claim.ts': `${ENTITY}
      export async function edit(claims: Repository<Claim>, id: number, words: string) {
        const claim = await claims.findOneByOrFail({ id });
        ${edit}
        await claims.save(claim); ${marker}
      }`,
  }),
);

test.for([
  ['untrusted', ''],
  ['trusted', '// expect: require-trust-label'],
])('mysql2 matches the cells of `VALUES ?` to their columns: %s', ([label, marker]) =>
  expectMarked({
    'schema.sql': 'CREATE TABLE scans (page INT, words TEXT, words_trust VARCHAR(16));',
    'scans.ts': `
      import { createPool } from 'mysql2/promise';
      export function store(/** @untrusted */ pages: string[]) {
        const rows = pages.map((words, page) => [page, words, '${label}']);
        return createPool('').query('INSERT INTO scans (page, words, words_trust) VALUES ?', [rows]); ${marker}
      }`,
  }),
);

test('a NestJS handler’s parameters are somebody’s words', () =>
  expectMarked({
    'claim.ts': `${ENTITY}
      import { Body, Post } from '@nestjs/common';
      export class Claims {
        constructor(private readonly claims: Repository<Claim>) {}
        @Post() async remark(@Body('id') id: number, @Body('words') words: string) {
          const claim = await this.claims.findOneByOrFail({ id });
          claim.remark(words);
          await this.claims.save(claim); // expect: no-mixed-provenance
        }
      }`,
  }));

test.for([
  ['claim.story += claim.state;', '// expect: no-mixed-provenance', 1],
  ['claim.story = await translate();', '', 1],
  ["claim.state = 'closed';", '', 0],
])('a row that saves itself, after `%s`', async ([edit, marker, writers]) => {
  const { columns } = await expectMarked({
    'claim.ts': `
      import { translate } from '@acme/words';
      import { DataTypes, Sequelize } from 'sequelize';
      const Claim = new Sequelize('url').define(
        'Claim',
        { state: DataTypes.TEXT, story: DataTypes.TEXT, storyTrust: DataTypes.TEXT },
        { tableName: 'claims' },
      );
      export async function edit() {
        const claim = await Claim.findByPk(1);
        ${edit}
        await claim.save(); ${marker}
      }`,
  });
  expect(columns.map((it) => it.writers.length)).toEqual([writers]);
});
