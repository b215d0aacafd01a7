import { legacyHookDecode } from '@exodus/bytes/encoding-lite.js';

/** UTF-8, or UTF-16 with a byte order mark. */
export function decodeText(bytes: Uint8Array): string {
  return normaliseText(legacyHookDecode(bytes, 'utf-8'));
}

export function normaliseText(text: string): string {
  return text.replace(/^\uFEFF/, '').replace(/\r\n?/g, '\n');
}
