import { generateText, Output } from 'ai';
import type { Untrusted } from 'trustlint/untrusted';
import { model } from '../services.js';
import { type RefundProposal, refundProposal } from './proposal.js';

export async function proposeRefund(receipt: Untrusted): Promise<RefundProposal> {
  const { output } = await generateText({
    model,
    system: 'A customer has marked up this receipt. Work out the refund that they are asking for.',
    prompt: receipt.forModelContextWithoutTools(),
    output: Output.object({ schema: refundProposal }),
  });
  return output;
}
