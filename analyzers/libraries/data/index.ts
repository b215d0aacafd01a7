import type { Library } from '../library.js';
import { activeRows } from './active-rows.js';
import { legacyMysql, mysql, planetScale } from './drivers/mysql.js';
import { pg, pgCursors, pgPromise } from './drivers/pg.js';
import { bunSql, neon, postgresJs } from './drivers/postgres-js.js';
import { sqlTags } from './drivers/sql-tags.js';
import { cloudflare, cloudflareAgents, libSql, sqlite, sqlJs } from './drivers/sqlite.js';
import { unknownClient } from './drivers/unknown-client.js';
import { drizzle } from './drizzle/index.js';
import { knex } from './knex/index.js';
import { kysely } from './kysely/index.js';
import { mongoose } from './mongoose.js';
import { prisma8 } from './prisma-8/index.js';
import { prisma } from './prisma/index.js';
import { sequelize } from './sequelize/index.js';
import { supabase } from './supabase/index.js';
import { typeOrm } from './typeorm/index.js';

export const dataLayers: Library[] = [
  pg,
  pgCursors,
  pgPromise,
  postgresJs,
  bunSql,
  neon,
  mysql,
  legacyMysql,
  planetScale,
  sqlite,
  sqlJs,
  libSql,
  cloudflare,
  cloudflareAgents,
  sqlTags,
  unknownClient,
  prisma,
  prisma8,
  drizzle,
  kysely,
  knex,
  supabase,
  typeOrm,
  sequelize,
  mongoose,
  activeRows,
];
