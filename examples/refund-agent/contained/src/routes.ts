import express, { Router } from 'express';
import { z } from 'zod';
import { renderPurchaseOrder } from './purchasing/page.js';
import { recordDelivery } from './purchasing/record-delivery.js';
import { readPdf } from './read-pdf.js';
import { authoriseRefund } from './refunds/authorise.js';
import { sendConfirmation } from './refunds/confirm.js';
import { proposeRefund } from './refunds/propose.js';
import { pool } from './services.js';

declare module 'express-session' {
  interface SessionData {
    customerId: string;
    staffId: string;
  }
}

/** Mounted behind the shop's sign-in, which fills in the session. */
export const routes = Router();

const pdfBody = express.raw({ type: 'application/pdf', limit: '5mb' });

routes.post('/refunds', pdfBody, async (req, res) => {
  const { customerId } = req.session;
  if (!customerId) {
    res.sendStatus(401);
    return;
  }
  const receipt = await readPdf(req.body as Buffer, 'uploaded receipt');
  const proposal = await proposeRefund(receipt);
  const decision = await authoriseRefund(pool, { customerId }, proposal);
  if (decision.outcome === 'refunded') await sendConfirmation(customerId, decision.amountCents);
  res.json(decision);
});

routes.use('/purchase-orders', (req, res, next) => {
  if (req.session.staffId) next();
  else res.sendStatus(401);
});

routes.post('/purchase-orders/:id/delivery', pdfBody, async (req, res) => {
  const remark = z.string().default('').parse(req.query.remark);
  const deliveryNote = await readPdf(req.body as Buffer, 'delivery note');
  await recordDelivery(req.params.id, deliveryNote, remark);
  res.sendStatus(204);
});

routes.get('/purchase-orders/:id', async (req, res) => {
  const page = await renderPurchaseOrder(req.params.id);
  if (page) res.type('html').send(page);
  else res.sendStatus(404);
});
