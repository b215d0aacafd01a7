const REGISTRY_PREFIX =
  /^(node:|npm:\/?|jsr:\/?|https?:\/\/(esm\.sh(\/v\d+)?|esm\.run|cdn\.skypack\.dev|unpkg\.com|cdn\.jsdelivr\.net\/npm|deno\.land(\/x)?)\/)/;
const PACKAGE_NAME = /^(@[^/]+\/)?[^/@]*/;

export function isRelative(specifier: string): boolean {
  return /^\.\.?(\/|$)/.test(specifier);
}

/** `npm:@scope/name@2/sub` gives `@scope/name` and `sub`. */
export function splitPackage(specifier: string): { name: string; subpath: string } {
  const bare = specifier.replace(REGISTRY_PREFIX, '');
  const name = PACKAGE_NAME.exec(bare)?.[0] ?? bare;
  const subpath = bare.slice(name.length).replace(/^(@[^/]*)?\/?/, '');
  // Deno's third-party modules have no manifest, and name their entry file in the URL.
  return { name, subpath: bare !== specifier && subpath === 'mod.ts' ? '' : subpath };
}

/** The major version in a range such as `^5.1`, or in a specifier such as `npm:ai@5`. */
export function majorOf(range: string): number | undefined {
  const digits = /(?:^[\s^~>=v]*|.@[\^~v]?)(\d+)/.exec(range)?.[1];
  return digits === undefined ? undefined : Number(digits);
}
