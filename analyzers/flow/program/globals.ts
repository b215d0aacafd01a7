import type { Statement } from '../../lower/ir.js';
import { declares } from '../../lower/walk.js';
import { functionAtom } from '../../values/atoms.js';
import { join } from '../../values/join.js';
import { fieldOf, isUndefined } from '../../values/read.js';
import { type Site, siteOf, type SourceFile } from '../../values/site.js';
import type { Value } from '../../values/types.js';
import { isNever, NEVER, objectOf, UNDEFINED, UNKNOWN } from '../../values/value.js';
import type { Activation, Program } from '../activation.js';
import { newCell } from '../calls/cells.js';
import type { Cell, Summarised } from '../calls/frames.js';
import { GeneratedValues } from '../libraries/generated-values.js';
import { packageValue } from '../libraries/library-values.js';
import type { Binding } from './modules.js';

export interface Instance {
  readonly frame: Summarised;
  cells: Map<number, Cell>;
  /** Set while the top level runs. */
  running: Activation | undefined;
  /** The variables at the end of the top level. */
  final: readonly (Value | undefined)[];
  readonly forced: Set<Statement>;
}

/** The variables of modules. A module's top level runs when one of them is first needed. */
export class Globals {
  /** The top levels that have run. */
  readonly frames: Summarised[] = [];
  readonly instances = new Map<SourceFile, Instance>();
  private readonly expanding = new Set<SourceFile>();
  private readonly generated: GeneratedValues;

  constructor(private readonly program: Program) {
    this.generated = new GeneratedValues(program);
  }

  load(file: SourceFile): Instance | undefined {
    const [def] = file.module.functions;
    if (def && !this.instances.has(file)) {
      const callee = functionAtom(def, siteOf(file, def), []);
      this.program.memo.root({ callee, args: [], self: undefined, isDriven: false }, (frame) => {
        this.frames.push(frame);
        this.instances.set(file, {
          frame,
          cells: new Map(),
          running: undefined,
          final: [],
          forced: new Set(),
        });
      });
    }
    return this.instances.get(file);
  }

  /** Runs a top level, and then publishes its variables. */
  runTopLevel(run: Activation): void {
    const instance = this.instances.get(run.file);
    if (!instance) return;
    instance.running = run;
    for (const statement of run.frame.callee.def.body) {
      run.execute([statement]);
      // A check of the environment that seems always to throw must not hide the rest.
      run.state.isDead = false;
    }
    instance.running = undefined;
    const before = instance.final;
    const isEdited = run.frame.voidRuns > 0;
    instance.final = run.state.slots;
    for (const [slot, cell] of instance.cells) {
      const value = instance.final[slot] ?? NEVER;
      const isReplaced = isEdited && value.id !== (before[slot] ?? NEVER).id;
      if (isReplaced) this.program.shared.replace(cell, value);
      else this.program.shared.keep(cell, value);
    }
  }

  read(run: Activation, file: SourceFile, slot: number): Value {
    const value = run.read(this.cellOf(file, slot));
    if (isNever(value)) return UNKNOWN;
    // A flag may be set by a function that nothing is seen to call.
    const isFlag = value.depth === 0 && value.atoms.every(({ kind }) => kind === 'constant');
    return isFlag && file.module.reassignedSlots.includes(slot) ? join(value, UNKNOWN) : value;
  }

  write(file: SourceFile, slot: number, value: Value): void {
    this.program.shared.store(this.cellOf(file, slot), value);
  }

  /** A variable as the top level itself sees it, with what the functions it called have stored. */
  readOwn(run: Activation, slot: number): Value | undefined {
    const instance = this.instances.get(run.file);
    if (instance?.running !== run) return this.read(run, run.file, slot);
    const own = run.state.slots[slot] ?? this.force(instance, slot);
    const cell = instance.cells.get(slot);
    return own && cell && cell.writes > 1 ? join(own, cell.value) : own;
  }

  valueOf(run: Activation, binding: Binding, site: Site): Value {
    switch (binding.kind) {
      case 'declared':
        return binding.slot === undefined ? UNKNOWN : this.read(run, binding.file, binding.slot);
      case 'package': {
        const root = this.generated.addTo(packageValue(this.program, binding.specifier), site);
        return binding.member === undefined ? root : run.member(root, binding.member, site);
      }
      case 'missing':
        return this.generated.fromAbsentFile(binding.path, binding.name, site);
      case 'asset':
        return UNKNOWN;
      case 'module':
        return this.moduleValue(run, binding.file, binding.member, site);
    }
  }

  private moduleValue(
    run: Activation,
    file: SourceFile,
    member: string | undefined,
    site: Site,
  ): Value {
    const { commonJsSlot } = file.module;
    if (commonJsSlot === undefined) return this.namespaceOf(run, file, site);
    const exports = fieldOf(this.read(run, file, commonJsSlot), 'exports');
    if (member === undefined) return exports;
    const value = run.member(exports, member, site);
    return member === 'default' && !exports.fields?.has(member) ? exports : value;
  }

  private namespaceOf(run: Activation, file: SourceFile, site: Site): Value {
    if (this.expanding.has(file)) return UNKNOWN;
    this.expanding.add(file);
    const { modules } = this.program;
    const fields = modules.exportedNames(file).map((name): [string, Value] => {
      const binding = modules.exported(file, name);
      const isType = binding?.kind === 'declared' && binding.slot === undefined;
      return [name, binding && !isType ? this.valueOf(run, binding, site) : UNDEFINED];
    });
    this.expanding.delete(file);
    return objectOf(fields.filter(([, value]) => !isUndefined(value)));
  }

  private cellOf(file: SourceFile, slot: number): Cell {
    const instance = this.load(file);
    const known = instance?.cells.get(slot);
    if (!instance || (known && !instance.running)) return known ?? newCell();
    const { running, final } = instance;
    const value = running ? (running.state.slots[slot] ?? this.force(instance, slot)) : final[slot];
    const cell = instance.cells.get(slot) ?? newCell();
    instance.cells.set(slot, cell);
    if (value) this.program.shared.keep(cell, value);
    return cell;
  }

  /** Handlers are analysed where they are declared, perhaps before the variables that they use. */
  private force({ running, forced }: Instance, slot: number): Value | undefined {
    const statement = running?.frame.callee.def.body.find(
      (it) => it.kind === 'declare' && declares(it.target, slot),
    );
    if (!running || !statement || forced.has(statement)) return undefined;
    forced.add(statement);
    running.execute([statement]);
    forced.delete(statement);
    return running.state.slots[slot];
  }
}
