import { HOLE } from '../../../schema/model.js';
import { elementsOf, isUndefined } from '../../../values/read.js';
import type { LibraryCall, Value } from '../../../values/types.js';
import { argument, lastCall, longestChain, longestString, type Call, type Chain } from './calls.js';
import { Printer } from './printer.js';
import { quotePath } from './syntax.js';

/** Knows the `sql` tag and its helpers, which most libraries spell alike. */
export class FragmentPrinter extends Printer {
  template(call: LibraryCall): string {
    const [first = '', ...pieces] = elementsOf(argument(call)).map(
      (piece) => longestString(piece) ?? HOLE,
    );
    return pieces.reduce(
      (text, piece, index) => text + this.interpolate(argument(call, index + 1), text) + piece,
      first,
    );
  }

  /** A fragment may be a whole clause, so of several the longest stands for all. */
  protected interpolate(value: Value, textBefore: string): string {
    const chain = longestChain(value);
    if (chain) return this.printChain(chain);
    if (isUndefined(value) && !/[=<>(,]\s*$/.test(textBefore)) return '';
    return /\bin\s*$/i.test(textBefore) ? `(${this.bind(value)})` : this.bind(value);
  }

  printChain(chain: Chain): string {
    if (chain.at(-1)?.name === 'empty') return '';
    const call = lastCall(chain);
    return (call && this.fragment(call)) ?? HOLE;
  }

  /** Undefined when the call makes no fragment. */
  protected fragment(call: Call): string | undefined {
    if (call.isTagged) return this.template(call);
    switch (call.name) {
      case 'raw':
      case 'unsafe':
        return this.text(argument(call));
      case 'join':
      case 'fromList':
        return this.joinFragments(call);
      case 'identifier':
      case 'id':
      case 'ref':
      case 'table':
        return call.args.map((name) => quotePath(this.text(name))).join('.');
      case 'lit':
      case 'val':
      case 'param':
      case 'json':
      case 'array':
        return this.bind(argument(call));
      case 'empty':
        return '';
      default:
        return undefined;
    }
  }

  private joinFragments(call: Call): string {
    const given = argument(call, 1);
    const separator = longestChain(given) ? this.interpolate(given, '') : longestString(given);
    const pieces = elementsOf(argument(call)).map((piece) => this.interpolate(piece, ''));
    return pieces.filter(Boolean).join(separator ?? ', ') || 'NULL';
  }
}
