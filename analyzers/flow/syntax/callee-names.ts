import type { Expression } from '../../lower/ir.js';
import type { Activation } from '../activation.js';

/** The names along a callee as it is written: `stripe`, `refunds`, `create`. */
export function namesInCallee(run: Activation, callee: Expression | undefined): string[] {
  const { imports, functions } = run.file.module;
  switch (callee?.kind) {
    case 'member':
      return [
        ...namesInCallee(run, callee.object),
        typeof callee.key === 'string' ? callee.key : '',
      ];
    case 'call':
      return namesInCallee(run, callee.callee);
    case 'cast':
    case 'await':
      return namesInCallee(run, callee.value);
    case 'import':
      return [imports[callee.index]?.local ?? ''];
    case 'global':
      return [functions[0]?.slots[callee.slot] ?? ''];
    case 'local':
    case 'boxed':
      return [run.frame.callee.def.slots[callee.slot] ?? ''];
    case 'ambient':
      return [callee.name];
    default:
      return [];
  }
}
