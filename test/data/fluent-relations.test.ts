import { test } from 'vitest';
import { SCHEMA } from '../containment/shop.js';
import { expectMarked } from '../support/marked.js';

test('Prisma’s fluent relations give the related rows', () =>
  expectMarked({
    'schema.prisma': SCHEMA,
    'page.ts': `
      import { PrismaClient } from '@prisma/client';
      const prisma = new PrismaClient();
      export async function show(box, id) {
        const orders = await prisma.customer.findUnique({ where: { id } }).orders();
        const order = await prisma.line.findFirstOrThrow({ where: { id } }).order();
        box.innerHTML = orders[0].status;
        box.innerHTML = orders[0].note; // expect: no-untrusted-markup
        box.innerHTML = order.note; // expect: no-untrusted-markup
      }`,
  }));
