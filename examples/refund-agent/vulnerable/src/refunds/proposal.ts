import { z } from 'zod';

/** The receipt has all of this printed on it, which saves looking it up. */
export const refundProposal = z.object({
  orderId: z.uuid(),
  customerId: z.uuid(),
  email: z.email(),
  orderTotalCents: z.number().int().positive(),
  amountCents: z.number().int().positive(),
});

export type RefundProposal = z.infer<typeof refundProposal>;
