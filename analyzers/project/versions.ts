import { applyAliases } from './aliases.js';
import { importMapAliases } from './import-maps.js';
import { objectOf, stringsOf } from './json.js';
import type { Manifests } from './manifests.js';
import type { Project } from './project.js';
import { majorOf } from './specifiers.js';
import type { Tree } from './tree.js';

const CATALOG = 'catalog:';

/** Reads versions from manifests, pnpm catalogs and Deno import maps. */
export async function versionFinder(
  tree: Tree,
  manifests: Manifests,
): Promise<Project['majorVersionOf']> {
  const workspace = objectOf(await readPnpmCatalogs(tree));
  return (file, dependency) => {
    let range =
      manifests.rangeOf(file, dependency) ??
      applyAliases(importMapAliases(tree, file), dependency)?.targets[0];
    if (range?.startsWith(CATALOG)) {
      const named = objectOf(workspace.catalogs)[range.slice(CATALOG.length) || 'default'];
      range = stringsOf(objectOf(named ?? workspace.catalog)[dependency])[0];
    }
    return range === undefined ? undefined : majorOf(range);
  };
}

async function readPnpmCatalogs(tree: Tree): Promise<unknown> {
  const text = tree.read('pnpm-workspace.yaml');
  if (!text?.includes('catalog')) return undefined;
  const { parseDocument } = await import('yaml');
  const document = parseDocument(text, { schema: 'failsafe' });
  if (document.errors.length === 0) return document.toJS();
  tree.addGap('pnpm-workspace.yaml', '', 'not valid YAML, so catalog versions are unknown');
  return undefined;
}
