import type { Library } from '../../libraries/library.js';
import { memoise } from '../../memoise.js';
import type { Catalogue } from '../../schema/catalogue.js';
import { opaqueAtom } from '../../values/atoms.js';
import type { Site } from '../../values/site.js';
import type { Value } from '../../values/types.js';
import { atomsOf, make, objectOf, remake, single } from '../../values/value.js';
import type { Program } from '../activation.js';

/** The constants that libraries generate from a schema, in code that a checkout lacks. */
export class GeneratedValues {
  private readonly exportsOf = memoise((library: Library) =>
    memoise((catalogue: Catalogue) => objectOf(library.generatedValues?.(catalogue) ?? [])),
  );

  constructor(private readonly program: Program) {}

  /** A package, with what is generated into it. */
  addTo(root: Value, site: Site): Value {
    const nodes = atomsOf(root, 'library')[0]?.state.nodes;
    const library = nodes?.find((node) => 'generatedValues' in node.library)?.library;
    return library ? remake(root, { fields: this.exportsAt(library, site).fields }) : root;
  }

  /** `name` is what is imported from the file, or `*`. */
  fromAbsentFile(path: string, name: string | undefined, site: Site): Value {
    for (const library of this.program.paths.generators) {
      const exports = this.exportsAt(library, site);
      const value = name === '*' ? exports : exports.fields?.get(name ?? '');
      if (value?.fields?.size) return opened(value, path);
    }
    return single(opaqueAtom('foreign', path));
  }

  private exportsAt(library: Library, { file }: Site): Value {
    return this.exportsOf(library)(this.program.columns.databases.forFile(file.path));
  }
}

/** The file may be another generator's, with other members under the same name. */
function opened(value: Value, path: string): Value {
  if (!value.fields) return value;
  const fields = new Map([...value.fields].map(([key, child]) => [key, opened(child, path)]));
  return make({ atoms: [opaqueAtom('foreign', path)], fields });
}
