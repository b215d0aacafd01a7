import type { ts } from 'ts-morph';
import { lineStartsOf } from '../location.js';
import { resolveCaptures } from './captures.js';
import { Context } from './context.js';
import { findDirectives } from './directives.js';
import { lowerExpression } from './expressions.js';
import type { Host } from './functions.js';
import { hoistVars } from './hoisting.js';
import type { Expression, Module, Statement } from './ir.js';
import { tooDeep } from './lowering-error.js';
import { parse } from './parse.js';
import { lowerStatements } from './statements.js';
import { collectExports, collectImports, commonJsPrologue } from './surface.js';
import { startsWithUseServer } from './syntax.js';
import { lowerTypedefs } from './type-declarations.js';

class FileContext extends Context {
  lowerExpression(node: ts.Expression, host?: Host): Expression {
    return lowerExpression(this, node, host);
  }

  lowerStatements(nodes: readonly ts.Statement[], output: Statement[]): void {
    lowerStatements(this, nodes, output);
  }
}

/** Only the extension of `file` matters. Throws `LoweringError` for text that it cannot read. */
export function lower(file: string, text: string): Module {
  const source = parse(file, text);
  try {
    return lowerSource(source);
  } catch (error) {
    throw error instanceof RangeError ? tooDeep() : error;
  }
}

function lowerSource(source: ts.SourceFile): Module {
  const context = new FileContext(source);
  const { body } = context.frame.definition;
  collectImports(context);
  hoistVars(context, source);
  lowerStatements(context, source.statements, body);
  lowerTypedefs(context, source.endOfFileToken);
  resolveCaptures(context);
  const { exports, reexports } = collectExports(context);

  const module: Module = {
    lineStarts: lineStartsOf(source.text),
    functions: context.frames.map(({ definition }) => definition),
    classes: context.classes,
    imports: context.imports,
    exports,
    reexports,
    dependencies: [...context.dependencies],
    types: [...context.types.values()],
    assignedProperties: [...context.assignedProperties],
    reassignedSlots: [...context.reassignedSlots],
    tags: [...context.tags],
    useServer: startsWithUseServer(source.statements),
    ddlStrings: context.ddlStrings.sort((a, b) => a.start - b.start),
    directives: findDirectives(source),
  };
  if (context.commonJsModule) {
    module.commonJsSlot = context.commonJsModule.slot;
    body.unshift(commonJsPrologue(module.commonJsSlot));
  }
  return module;
}
