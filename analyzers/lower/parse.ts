import type { ts } from 'ts-morph';
import { compiler } from './compiler.js';
import { LoweringError, tooDeep } from './lowering-error.js';

/** TypeScript reports octal literals and escapes, which sloppy-mode JavaScript allows. */
const LEGACY_OCTAL_CODES = new Set([1121, 1487, 1488, 1489]);

/** The public route to these diagnostics is a whole `Program`. */
interface ParsedFile extends ts.SourceFile {
  parseDiagnostics: ts.DiagnosticWithLocation[];
}

/** The tree has no parent pointers, and has JSDoc nodes only in JavaScript files. */
export function parse(file: string, text: string): ts.SourceFile {
  const source = createSourceFile(file, text);
  const error = source.parseDiagnostics.find(({ code }) => !LEGACY_OCTAL_CODES.has(code));
  if (error) {
    const message = compiler.flattenDiagnosticMessageText(error.messageText, ' ');
    throw new LoweringError(message, error.start, error.start + error.length);
  }
  return source;
}

function createSourceFile(file: string, text: string): ParsedFile {
  const isJavaScript = /\.[cm]?jsx?$/i.test(file);
  try {
    return compiler.createSourceFile(file, text, {
      languageVersion: compiler.ScriptTarget.Latest,
      jsDocParsingMode: isJavaScript
        ? compiler.JSDocParsingMode.ParseAll
        : compiler.JSDocParsingMode.ParseNone,
    }) as ParsedFile;
  } catch (error) {
    // The parser is a singleton that clears its state only when a parse completes.
    compiler.createSourceFile('empty.ts', '', compiler.ScriptTarget.Latest);
    throw error instanceof RangeError
      ? tooDeep()
      : new LoweringError(`The parser failed: ${String(error)}`, 0, 0);
  }
}
