import { mkdirSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';

const HELPERS_PER_FILE = 10;
const FILES_PER_FOLDER = 20;
const SHARED = {
  'package.json': '{ "dependencies": { "ai": "^6", "pg": "^8", "zod": "^4" } }\n',
  'src/db.ts': "import { Pool } from 'pg';\n\nexport const pool = new Pool();\n",
};

/**
 * Writes an application with about this many lines of services, and this many tools and
 * migrations. Services form a tree of imports, and one in ten queries the database.
 */
export function generateProject(root, { lines, tools, migrations }) {
  const write = (file, text) => {
    mkdirSync(dirname(join(root, file)), { recursive: true });
    writeFileSync(join(root, file), text);
  };
  const tables = Math.ceil(migrations / 2);
  const services = Math.ceil(lines / service(1, tables).split('\n').length);
  for (const [file, text] of Object.entries(SHARED)) write(file, text);
  for (const n of range(migrations)) write(`migrations/${n}.sql`, migration(n));
  for (const n of range(services)) write(`src/${servicePath(n)}.ts`, service(n, tables));
  for (const n of range(tools)) write(`src/tools/${n}.ts`, tool(n, n % tables, n % services));
}

function range(length) {
  return Array.from({ length }, (_, index) => index);
}

function servicePath(n) {
  return `area-${Math.floor(n / FILES_PER_FOLDER)}/service-${n}`;
}

function migration(n) {
  const table = `orders_${n >> 1}`;
  if (n % 2 === 0) {
    return `create table ${table} (id uuid primary key, customer_id uuid not null, status text);\n`;
  }
  return `alter table ${table} add column notes text, add column notes_trust text default 'untrusted';
create view ${table}_open as select * from ${table} where status = 'open';
`;
}

function service(n, tables) {
  const parent = n >> 2;
  const imports = n === 0 ? '' : `import { format${parent}_0 } from '../${servicePath(parent)}';\n`;
  const helpers = range(HELPERS_PER_FILE).map((index) =>
    helper(`format${n}_${index}`, n > 0 && index === 0 ? `format${parent}_0` : 'String'),
  );
  return [imports, ...helpers, n % 10 === 0 ? reader(n, (n / 10) % tables) : ''].join('\n');
}

function helper(name, next) {
  return `export function ${name}(text: string, options: { width?: number } = {}): string {
  const { width = 80 } = options;
  const words = text.split(' ').filter((word) => word.length > 0);
  const kept: string[] = [];
  for (const word of words) {
    if (kept.join(' ').length + word.length > width) break;
    kept.push(word.toLowerCase());
  }
  if (kept.length === 0) {
    return '${name}';
  }
  return ${next}(\`\${kept.join(' ')} (\${words.length})\`);
}
`;
}

function reader(n, table) {
  return `import { pool } from '../db';

export async function logNotes${n}(id: string): Promise<void> {
  const { rows } = await pool.query('select * from orders_${table} where id = $1', [id]);
  console.log(format${n}_0(rows[0].notes));
}
`;
}

/** Every other tool forgets to check the owner, so that findings grow with the tools. */
function tool(n, table, helperService) {
  const check =
    n % 2 === 0 ? "if (rows[0].customer_id !== session.userId) return 'Not yours';" : '';
  return `import { generateText, tool } from 'ai';
import { z } from 'zod';
import { format${helperService}_0 } from '../${servicePath(helperService)}';
import { pool } from '../db';

export function chat${n}(model, prompt: string, session: { userId: string }) {
  const close = tool({
    inputSchema: z.object({ orderId: z.string(), reason: z.string() }),
    execute: async ({ orderId, reason }) => {
      const { rows } = await pool.query('select customer_id from orders_${table} where id = $1', [orderId]);
      ${check}
      await pool.query("update orders_${table} set status = 'closed' where id = $1", [orderId]);
      return format${helperService}_0(reason);
    },
  });
  return generateText({ model, prompt, tools: { close } });
}
`;
}
