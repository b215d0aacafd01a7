import { Untrusted } from 'trustlint/untrusted';
import { extractText } from 'unpdf';

export async function readPdf(file: Buffer, origin: string): Promise<Untrusted> {
  const { text } = await extractText(new Uint8Array(file), { mergePages: true });
  return new Untrusted(text, origin);
}
