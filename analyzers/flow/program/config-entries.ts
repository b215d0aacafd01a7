import type { Library } from '../../libraries/library.js';
import type { Tag } from '../../lower/ir.js';
import type { Project } from '../../project/project.js';
import { didYouMean, UsageError } from '../../usage-error.js';
import type { SourceFile } from '../../values/site.js';
import type { Engine } from '../engine.js';

interface Entry {
  text: string;
  module: string;
  /** The export, and then members of it. */
  path: string[];
  key: 'sources' | 'actions';
}

function entriesOf({ config }: Project): Entry[] {
  return (['sources', 'actions'] as const).flatMap((key) =>
    config[key].map((text) => {
      const [module = '', name = 'default'] = text.split(/(?<!^)#/);
      return { text, module, path: name.split('.'), key };
    }),
  );
}

/** The entries that name a package become models of it. */
export function declaredLibraries(project: Project): Library[] {
  return entriesOf(project)
    .filter(({ module }) => project.resolve('index.ts', module).kind === 'package')
    .map(({ text, module, path, key }) => {
      const [name = '', ...members] = path;
      const start = name === 'default' ? '' : name;
      const role =
        key === 'sources'
          ? ({ is: 'source', what: `the result of \`${path.join('.')}\`` } as const)
          : ({ is: 'action', what: text } as const);
      const paths =
        members.length === 0
          ? [start]
          : [start, `${start}()`].map((it) => [it, ...members].join('.'));
      const entries = paths.map((it) => [`${it}()`, role] as const);
      return {
        name: text,
        packages: [module],
        isDeclared: true,
        members: Object.fromEntries(entries),
      };
    });
}

/** Marks the project's functions that the config lists, and refuses entries that match nothing. */
export function applyConfigEntries(engine: Engine): void {
  const { project, modules } = engine;
  for (const entry of entriesOf(project)) {
    const target = project.resolve('index.ts', entry.module);
    const file = target.kind === 'module' ? modules.files.get(target.file) : undefined;
    if (file) listFunction(engine, file, entry);
    else checkModule(engine, entry, target.kind === 'package');
  }
  checkProposalTypes(engine);
}

function checkModule({ modules }: Engine, { text, module, key }: Entry, isPackage: boolean): void {
  const files = [...modules.files.values()];
  const known = isPackage
    ? files.flatMap((it) => modules.packagesOf(it))
    : files.map(({ path }) => `./${path}`);
  if (known.some((it) => it === module || it.startsWith(`${module}/`))) return;
  const cause = isPackage ? 'no file imports that package' : 'there is no such file';
  throw new UsageError(
    `The config lists "${text}" under ${key}, but ${cause}.${didYouMean(module, known)}`,
  );
}

function checkProposalTypes({ project, modules }: Engine): void {
  if (project.config.proposals.length === 0) return;
  const types = [...modules.files.values()].flatMap(({ module }) =>
    [...module.types, ...module.imports].map(({ name }) => name),
  );
  const unknown = project.config.proposals.find((name) => !types.includes(name));
  if (unknown === undefined) return;
  throw new UsageError(
    `The config lists "${unknown}" under proposals, but no type has that name.${didYouMean(unknown, types)}`,
  );
}

function listFunction(engine: Engine, file: SourceFile, { text, path, key }: Entry): void {
  const [exported = '', ...members] = path;
  const binding = engine.modules.exported(file, exported);
  const home = binding && 'file' in binding ? binding.file : file;
  const name = members.at(-1) ?? (binding?.kind === 'declared' ? binding.local : exported);
  const { functions, classes } = home.module;
  const ownClass = classes.findIndex((it) => it.name === name);
  const isListed = ({ name: own, parent, owner }: (typeof functions)[number]): boolean =>
    ownClass >= 0
      ? owner === ownClass && own !== 'constructor'
      : own === name && (members.length > 0 || parent === 0);
  const defs = binding ? functions.filter(isListed) : [];
  if (defs.length === 0) {
    const names = binding ? functions.map((it) => it.name) : engine.modules.exportedNames(file);
    throw new UsageError(
      `The config lists "${text}" under ${key}, but the file exports no such function.${didYouMean(name, names)}`,
    );
  }
  const tag: Tag = key === 'sources' ? 'untrusted' : 'privileged';
  const { listed } = engine.declarations;
  for (const def of defs) listed.set(def, [...(listed.get(def) ?? []), tag]);
}
