const UTF_16_BY_MARK = new Map([
  [0xfffe, 'utf-16le'],
  [0xfeff, 'utf-16be'],
]);

/** UTF-8, or UTF-16 with a byte order mark. */
export function decodeText(bytes: Buffer): string {
  const encoding = bytes.length < 2 ? undefined : UTF_16_BY_MARK.get(bytes.readUInt16BE());
  return normaliseText(encoding ? new TextDecoder(encoding).decode(bytes) : bytes.toString());
}

export function normaliseText(text: string): string {
  const unmarked = text.replace(/^\uFEFF/, '');
  return unmarked.includes('\r') ? unmarked.replace(/\r\n?/g, '\n') : unmarked;
}
