import type { FunctionDef, Param, Tag, Type } from '../../lower/ir.js';
import type { Config } from '../../project/config.js';
import type { SourceFile } from '../../values/site.js';
import { namesAuthoriser } from '../../vocabulary/identity.js';

/** What the project has declared of its own code, by tag, name or config. */
export class Declarations {
  /** The functions that the config lists, each with the tag that its entry amounts to. */
  readonly listed = new Map<FunctionDef, Tag[]>();

  private readonly authorisers = new Map<FunctionDef, boolean>();

  constructor(private readonly config: Config) {}

  has(def: FunctionDef, tag: Tag): boolean {
    return (def.tags?.includes(tag) ?? false) || (this.listed.get(def)?.includes(tag) ?? false);
  }

  isAuthoriser(def: FunctionDef, file: SourceFile): boolean {
    const answer = this.authorisers.get(def) ?? this.declaresAuthoriser(def, file);
    this.authorisers.set(def, answer);
    return answer;
  }

  forget(): void {
    this.listed.clear();
    this.authorisers.clear();
  }

  private declaresAuthoriser(def: FunctionDef, file: SourceFile): boolean {
    const owner = def.owner === undefined ? undefined : file.module.classes[def.owner];
    if (this.has(def, 'authoriser') || owner?.tags?.includes('authoriser')) return true;
    if (def.name === '') {
      const maker = file.module.functions[def.parent];
      return (
        maker !== undefined && isReturnedBy(maker, def, file) && this.isAuthoriser(maker, file)
      );
    }
    const fileName = file.path.slice(file.path.lastIndexOf('/') + 1);
    return [def.name, owner?.name ?? '', fileName].some(namesAuthoriser);
  }

  isProposalType(name: string): boolean {
    return this.config.proposals.includes(name);
  }
}

/** `makeAuthoriser = (store) => (session, proposal) => …` */
function isReturnedBy(maker: FunctionDef, def: FunctionDef, { module }: SourceFile): boolean {
  return maker.body.some(
    (it) =>
      it.kind === 'return' &&
      it.value?.kind === 'closure' &&
      module.functions[it.value.function] === def,
  );
}

/** In an authoriser, a name is enough. */
export function isNamedProposal({ name, type }: Param): boolean {
  return name === 'proposal' || (type !== undefined && namesProposal(type));
}

function namesProposal(type: Type): boolean {
  if (type.kind === 'union' || type.kind === 'intersection') return type.types.some(namesProposal);
  if (type.kind === 'array') return namesProposal(type.element);
  if (type.kind !== 'named') return false;
  return (type.path.at(-1)?.endsWith('Proposal') ?? false) || type.args.some(namesProposal);
}
