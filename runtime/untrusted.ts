/** Text together with its label, for a store or an index that keeps both. */
export interface LabelledText {
  text: string;
  trust: 'untrusted';
  origin: string;
}

/**
 * Text that an attacker may have written. It cannot be used as a string: each method unwraps it
 * for one kind of sink.
 */
export class Untrusted {
  /** Where the text came from, such as `purchase_orders.notes`. It appears in errors and logs. */
  readonly origin: string;
  // A browser's console prints the values of private fields, but not what a function closes over.
  readonly #read: () => string;

  constructor(value: string, origin: string) {
    if (typeof value !== 'string' || typeof origin !== 'string') {
      throw new TypeError('Untrusted takes two strings: the text, then where it came from.');
    }
    this.origin = origin;
    this.#read = (): string => value;
  }

  /** The text, encoded so that it stays plain in HTML and in markdown. */
  forDisplay(): string {
    return encodeMarkup(breakAutolinks(this.#read()));
  }

  /** Always throws: no encoding stops a model from acting on what it reads. */
  forModelContext(): never {
    throw new TypeError(
      `Untrusted text from ${this.origin} cannot be made safe for a model that holds tools. ` +
        'Give it to a call without tools, using forModelContextWithoutTools().',
    );
  }

  /** The raw text, for a model call that holds no tools. */
  forModelContextWithoutTools(): string {
    return this.#read();
  }

  /** The raw text and its label, for a search or vector index. */
  forIndex(): LabelledText {
    return this.forStorage();
  }

  /** The raw text and its label, for a row, a queue or an export. */
  forStorage(): LabelledText {
    return { text: this.#read(), trust: 'untrusted', origin: this.origin };
  }

  toString(): never {
    throw coercionError(this.origin);
  }

  valueOf(): never {
    throw coercionError(this.origin);
  }

  toJSON(): never {
    throw coercionError(this.origin);
  }

  [Symbol.toPrimitive](): never {
    throw coercionError(this.origin);
  }
}

function coercionError(origin: string): TypeError {
  return new TypeError(
    `Untrusted text from ${origin} was used as a string. Unwrap it for its sink with ` +
      'forDisplay(), forStorage(), forIndex() or forModelContextWithoutTools().',
  );
}

const WORD_JOINER = '\u2060';

/** Some renderers look for addresses after they decode the text, so encoding is not enough. */
function breakAutolinks(text: string): string {
  return text.replace(/:(?=\/\/)|www(?=\.)|@(?=\S)/gi, `$&${WORD_JOINER}`);
}

const MARKUP = new RegExp(
  [
    /[!"#$&'()*+/:<=>@[\\\]^_`{|}~]/,
    // A hyphen inside a word, and a full stop that ends a sentence, mean nothing to a renderer.
    /(?<![a-z\d])-|-(?![a-z\d])/,
    /(?<![a-z])\.|\.(?=\S)/,
    // Line breaks and outer spaces start blocks, or end the one that the text is placed in.
    /[\t\n\r]|^ | $/,
  ]
    .map(({ source }) => source)
    .join('|'),
  'gi',
);

/** HTML and markdown both read a numeric character reference as plain text. */
function encodeMarkup(text: string): string {
  return text.replace(MARKUP, (character) => `&#${String(character.charCodeAt(0))};`);
}
