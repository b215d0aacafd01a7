import { z } from 'zod';

/** A pointer to an order and the amount claimed. Every other fact is in the database. */
export const refundProposal = z.object({
  orderId: z.uuid(),
  amountCents: z.number().int().positive(),
});

export type RefundProposal = z.infer<typeof refundProposal>;
