import { expect, test } from 'vitest';
import { analyze } from '../../index.js';
import { folderWith } from '../support/folder.js';

export const SCHEMA = `
datasource db {
  provider = "postgresql"
}
model Customer {
  id       String  @id
  tenantId String  @map("tenant_id")
  email    String  @unique
  phone    String
  role     String
  credit   Int
  iban     String
  orders   Order[]
  @@map("customers")
}
model Order {
  id         String   @id
  customerId String   @map("customer_id")
  customer   Customer @relation(fields: [customerId], references: [id])
  tenantId   String   @map("tenant_id")
  number     String
  chargeId   String   @map("charge_id")
  total      Int
  refunded   Int
  status     String
  /// @untrusted
  note       String
  lines      Line[]
  refunds    Refund[]
  @@unique([customerId, number])
  @@map("orders")
}
model Line {
  id        String @id
  orderId   String @map("order_id")
  order     Order  @relation(fields: [orderId], references: [id])
  productId String @map("product_id")
  quantity  Int
  price     Int
  @@map("lines")
}
model Refund {
  id      String @id
  orderId String @map("order_id")
  order   Order  @relation(fields: [orderId], references: [id])
  amount  Int
  @@map("refunds")
}
model Product {
  id    String @id
  name  String
  price Int
  stock Int
  @@map("products")
}
model Contact {
  id         String @id
  customerId String @map("customer_id")
  email      String
  @@map("contacts")
}
model Membership {
  userId   String @map("user_id")
  tenantId String @map("tenant_id")
  role     String
  @@id([userId, tenantId])
  @@map("memberships")
}
model AuditLog {
  id     String @id
  userId String @map("user_id")
  detail String
  @@map("audit_logs")
}`;

const PREAMBLE = `
import { PrismaClient } from '@prisma/client';
import { generateObject, generateText, tool } from 'ai';
import axios from 'axios';
import { Pool } from 'pg';
import { Resend } from 'resend';
import Stripe from 'stripe';
import twilio from 'twilio';
import { z } from 'zod';
import * as vendor from '@acme/vendor';

const prisma = new PrismaClient();
const pool = new Pool();
const resend = new Resend();
const stripe = new Stripe(process.env.STRIPE_KEY);
const sms = twilio();
`;

/**
 * A shop with one tool, whose handler has `input` from the model and `session` from its factory.
 * A program is the handler's body, or `{ body, helpers, input, options, files }`.
 */
export function shopWith(program) {
  const parts = typeof program === 'string' ? { body: program } : program;
  const { body, helpers = '', input, options = '', files } = parts;
  const source = `${PREAMBLE}${helpers}
export const shopTool = (session) =>
  tool({
    inputSchema: ${input ? `z.object({ ${input} })` : 'vendor.schema'},${options}
    execute: async (input) => {${body}
    },
  });
`;
  return { 'schema.prisma': SCHEMA, 'tool.ts': source, ...files };
}

export async function reportOn(files) {
  const report = await analyze({ root: folderWith(files).path });
  expect(report.failures).toEqual([]);
  return report;
}

/** The findings of the containment rules, and not those about where text goes. */
export function containmentFindings({ findings }) {
  return findings.filter(({ rule }) => !/-(context|markup|string|label|view)$/.test(rule));
}

/** One test for each program, which must give exactly these findings. */
export function gives(rules, programs) {
  test.each(Object.entries(programs))('%s', async (_title, program) => {
    const findings = containmentFindings(await reportOn(shopWith(program)));
    expect(
      findings
        .map(({ rule }) => rule)
        .sort()
        .join(),
    ).toBe(rules.toSorted().join());
  });
}

/** The source text of a location that lies on one line, or else its first line. */
export function textAt(files, { file, line, column, endLine, endColumn }) {
  const text = files[file].split('\n')[line - 1];
  return text.slice(column - 1, endLine === line ? endColumn - 1 : undefined);
}

export const ANY_ORDER = `
  const order = await prisma.order.findUnique({ where: { id: input.orderId } });
  if (!order) return 'unknown';`;

export const OWN_ORDER = `
  const order = await prisma.order.findFirst({
    where: { id: input.orderId, customerId: session.customerId },
  });
  if (!order) return 'unknown';`;

export const CANCEL = `
  await prisma.order.update({ where: { id: input.orderId }, data: { status: 'cancelled' } });`;

/** A refund that cannot be repeated, so that only its amount is in question. */
export const refundOnce = (amount) => `
  await stripe.refunds.create(
    { charge: order.chargeId, amount: ${amount} },
    { idempotencyKey: order.id },
  );`;
