import type { Alias } from './aliases.js';
import { objectOf, stringsOf } from './json.js';
import { folderOf, joinPath } from './paths.js';
import { isRelative } from './specifiers.js';
import type { Tree } from './tree.js';

const IMPORT_MAP_NAMES = ['deno.json', 'deno.jsonc', 'import_map.json'];

/** The entries of the Deno import maps that cover a file, nearest first. */
export function importMapAliases(tree: Tree, file: string): Alias[] {
  return tree
    .above(file, IMPORT_MAP_NAMES)
    .flatMap((map) => [
      map,
      ...stringsOf(tree.json(map)?.importMap).map((path) => joinPath(folderOf(map), path)),
    ])
    .flatMap((map) => aliasesOf(tree, map));
}

function aliasesOf(tree: Tree, map: string): Alias[] {
  return Object.entries(objectOf(tree.json(map)?.imports)).flatMap(([key, value]) => {
    if (typeof value !== 'string') return [];
    const target = isRelative(value)
      ? `./${joinPath(folderOf(map), value)}`
      : value.replace(/\/$/, '');
    const subpaths = { pattern: `${key.replace(/\/$/, '')}/*`, targets: [`${target}/*`] };
    return key.endsWith('/') ? [subpaths] : [{ pattern: key, targets: [target] }, subpaths];
  });
}
