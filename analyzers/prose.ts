/** `a, b and c`, or `a, b and 5 more`. */
export function listed(items: readonly string[], limit = 3): string {
  const shown =
    items.length > limit + 1 ? [...items.slice(0, limit), `${items.length - limit} more`] : items;
  return shown.length < 2
    ? shown.join('')
    : `${shown.slice(0, -1).join(', ')} and ${shown.at(-1) ?? ''}`;
}

export function capitalised(text: string): string {
  return text.charAt(0).toUpperCase() + text.slice(1);
}

export function quoted(name: string): string {
  return `\`${name}\``;
}
