import { fieldOf, onlyString } from '../../../values/read.js';
import type { Query } from '../../../schema/model.js';
import type { Value } from '../../../values/types.js';
import { UNDEFINED } from '../../../values/value.js';
import type { QueryRole, RowsTemplate } from '../../data-layer.js';
import type { Library } from '../../library.js';
import { callsOf } from '../shared/calls.js';
import { runsSql } from '../shared/raw-sql.js';
import { PLAIN, transaction } from '../shared/roles.js';
import { defineEntity, defineEntitySchema } from './entities.js';
import { FIND_OPERATORS, TypeOrmPrinter } from './printer.js';
import { QueryBuilder, type Mapping } from './query-builder.js';
import { method, repositoryTable, type EntityCall } from './repository.js';

const WRITTEN = { affected: '$count', raw: '$rows', identifiers: '$plain' } satisfies RowsTemplate;

const find = (call: EntityCall): Query<Value>[] =>
  call.find(call.argument(0), fieldOf(call.argument(0), 'where'));
const findBy = (call: EntityCall): Query<Value>[] => call.find(UNDEFINED, call.argument(0));

export const typeOrm: Library = {
  name: 'TypeORM',
  packages: ['typeorm', '@nestjs/typeorm'],
  aliases: {
    $source: [
      '{DataSource,Connection,InjectDataSource,getConnection,createConnection}()',
      '$source.initialize()',
    ],
    $runner: ['$source.createQueryRunner()', 'QueryRunner()'],
    $manager: [
      '{EntityManager,InjectEntityManager,getManager}()',
      '{$source,$runner,$repository}.manager',
    ],
    $repository: [
      '{Repository,InjectRepository,getRepository}()',
      '{$source,$manager}.{getRepository,getTreeRepository}()',
      'BaseEntity.@subclass()',
    ],
    $entities: ['{$repository,$manager}'],
    $builder: ['{$source,$entities}.createQueryBuilder()', '$builder.*()', '$builder.clone()'],
    $option: [
      `{${FIND_OPERATORS.join()},Brackets,NotBrackets,Unique}()`,
      '{Column,PrimaryColumn,PrimaryGeneratedColumn,ViewColumn,VersionColumn,JoinColumn}()',
      '{CreateDateColumn,UpdateDateColumn,DeleteDateColumn}()',
      '{OneToOne,OneToMany,ManyToOne,ManyToMany}()',
    ],
  },
  members: {
    '{Entity,ViewEntity}().@decorates()': { is: 'schema', define: defineEntity },
    'EntitySchema()': { is: 'schema', define: defineEntitySchema },
    // A role alone would end the path, and repositories are made from this value.
    'EntitySchema().options': PLAIN,
    '{$source,$manager}.transaction()': { ...transaction('-1'), params: ['@$manager'] },
    '{$source,$runner,$entities}.{query,sql}()': runsSql('$rows'),
    '$repository.extend()': { is: 'value', result: '={this,0}' },
    '$entities.{create,preload}()': { is: 'value', result: '=-1' },

    '$entities.find()': method('$rows', find),
    '$entities.findBy()': method('$rows', findBy),
    '$entities.findOne()': method('$row', find),
    '$entities.findOneBy()': method('$row', findBy),
    '$entities.findOneOrFail()': method('$row', find, true),
    '$entities.findOneByOrFail()': method('$row', findBy, true),
    '$entities.findAndCount()': method(['$rows', '$count'], find),
    '$entities.findAndCountBy()': method(['$rows', '$count'], findBy),
    '$entities.{count,exists}()': method('$count', (call) =>
      call.aggregate('count', undefined, fieldOf(call.argument(0), 'where')),
    ),
    '$entities.{countBy,existsBy}()': method('$count', (call) =>
      call.aggregate('count', undefined, call.argument(0)),
    ),
    '$entities.{sum,average,minimum,maximum}()': method('$cell', (call) =>
      call.aggregate('sum', onlyString(call.argument(0)), call.argument(1)),
    ),

    '$entities.save()': method('$row', (call) => call.save(), true),
    '$entities.{insert,upsert}()': method(WRITTEN, (call) =>
      call.write('insert', UNDEFINED, call.argument(0)),
    ),
    '$entities.update()': method(WRITTEN, (call) =>
      call.write('update', call.argument(0), call.argument(1)),
    ),
    '$entities.updateAll()': method(WRITTEN, (call) =>
      call.write('update', UNDEFINED, call.argument(0)),
    ),
    '$entities.{softDelete,restore}()': method(WRITTEN, (call) =>
      call.write('update', call.argument(0)),
    ),
    '$entities.{delete,deleteAll,clear}()': method(WRITTEN, (call) =>
      call.write('delete', call.argument(0)),
    ),
    '$entities.{remove,softRemove}()': method('$plain', (call) => call.remove()),
    '$entities.increment()': method(WRITTEN, (call) => call.adjust('+')),
    '$entities.decrement()': method(WRITTEN, (call) => call.adjust('-')),

    '$builder.*()': { is: 'mutator' },
    '$builder.{getQuery,getSql,getParameters,getQueryAndParameters}()': PLAIN,
    '$builder.getMany()': runsBuilder('$rows', 'entities'),
    '$builder.getOne()': runsBuilder('$row', 'entities'),
    '$builder.getOneOrFail()': runsBuilder('$row', 'entities', true),
    '$builder.getManyAndCount()': runsBuilder(['$rows', '$count'], 'entities'),
    '$builder.getRawAndEntities()': runsBuilder({ entities: '$rows', raw: '$rows' }, 'entities'),
    '$builder.{getRawMany,stream}()': runsBuilder('$rows', 'raw'),
    '$builder.getRawOne()': runsBuilder('$row', 'raw'),
    '$builder.{getCount,getExists}()': runsBuilder('$count', 'count'),
    '$builder.execute()': runsBuilder({ ...WRITTEN, '[]': '$row' }, 'raw'),
  },
};

function runsBuilder(result: RowsTemplate, mapping: Mapping, throwsIfMissing = false): QueryRole {
  return {
    is: 'query',
    read(chain, host) {
      const builder = new QueryBuilder(new TypeOrmPrinter(host));
      const queries = builder.build(callsOf(chain), repositoryTable(chain, host)).run(mapping);
      return { queries, result, throwsIfMissing };
    },
  };
}
