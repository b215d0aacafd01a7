import { createHash } from 'node:crypto';

/** 128 bits of SHA-256, in hex. */
export function hashOf(...parts: string[]): string {
  return createHash('sha256').update(parts.join('\0')).digest('hex').slice(0, 32);
}
