import { randomFrom } from '../schema/random.js';
import { CARRIERS, CONTAINERS, HELPERS, TEXT_STEPS } from './pieces.js';
import { sink, SOURCE } from './probes.js';

const STEPS = 14;
const MAX_NESTING = 3;
const LEAF = { depth: 0 };

/** A marker string that flows to HTML sinks. */
export const TEXT = {
  files: { 'source.mjs': SOURCE },
  imports: `import { source } from './source.mjs';`,
  tainted: 'source()',
  steps: TEXT_STEPS,
  probe: (id, leaf) => `${sink(id)}${leaf});`,
};

/** A wrapper that flows to coercions, where the shipped class throws. */
export function wrappers(untrustedClass) {
  const uses = ['`${_}`', `'a' + _`, 'String(_)', `['a', _].join()`, 'JSON.stringify({ a: [_] })'];
  return {
    files: { 'untrusted.mjs': untrustedClass },
    imports: `import { Untrusted } from './untrusted.mjs';`,
    tainted: `new Untrusted('a', 'test')`,
    steps: [`(A instanceof Untrusted ? A.forDisplay() : B)`, `(typeof A === 'string' ? A : B)`],
    probe: (id, leaf, random) =>
      `\npage.attempt('${id}', () => ${random.pick(uses).replace('_', leaf)});`,
  };
}

/**
 * A program that packs values into containers, moves them about, overwrites their parts and reads
 * them back. The generator tracks only their shapes: where the subject goes is left to the run.
 */
export function programFrom(seed, subject, layoutSeed = seed) {
  const random = randomFrom(seed);
  const lines = [];
  const variables = [];
  let probes = 0;

  const declare = (code, shape) => {
    const name = `v${variables.length}`;
    lines.push(`const ${name} = ${code};`);
    variables.push({ name, shape });
  };
  // Recent variables are favoured, so that the forms chain.
  const pickFrom = (list) => random.pick(random.chance(60) ? list.slice(-3) : list);
  const pick = (fits = () => true) => pickFrom(variables.filter(({ shape }) => fits(shape)));
  const like = (shape) => pick((other) => JSON.stringify(other) === JSON.stringify(shape));
  const fill = (template, a, b) => template.replace(/\b[AB]\b/g, (it) => (it === 'A' ? a : b));
  const partOf = ({ name, shape }, side) => ({
    name: fill(CONTAINERS[shape.kind].read[side], name),
    shape: shape.parts[side],
  });

  function pack() {
    const parts = [0, 1].map(() => pick(({ depth }) => depth < MAX_NESTING));
    const kind = random.pick(Object.keys(CONTAINERS));
    const shapes = parts.map(({ shape }) => shape);
    const depth = 1 + Math.max(...shapes.map((it) => it.depth));
    declare(fill(CONTAINERS[kind].make, parts[0].name, parts[1].name), {
      kind,
      parts: shapes,
      depth,
    });
  }
  function unpack() {
    const { name, shape } = partOf(
      pick(({ depth }) => depth > 0),
      random.below(2),
    );
    declare(name, shape);
  }
  function overwrite() {
    const { name, shape } = pick(({ depth }) => depth > 0);
    const side = random.below(2);
    const write = CONTAINERS[shape.kind].write?.[side];
    if (write) lines.push(`${fill(write, name, like(shape.parts[side]).name)};`);
  }
  function carry() {
    const { name, shape } = pick();
    const carrier = fill(random.pick(CARRIERS), name, like(shape).name);
    if (!carrier.includes('OUT')) return declare(carrier, shape);
    const out = `out${variables.length}`;
    lines.push(`let ${out};`, carrier.replaceAll('OUT', out));
    declare(out, shape);
  }
  function transform() {
    declare(fill(random.pick(subject.steps), like(LEAF).name, like(LEAF).name), LEAF);
  }
  function probe() {
    let leaf = pick();
    while (leaf.shape.depth > 0) leaf = partOf(leaf, random.below(2));
    declare(leaf.name, LEAF);
    lines.push(subject.probe(++probes, variables.at(-1).name, random));
  }

  declare(`'plain'`, LEAF);
  declare(subject.tainted, LEAF);
  pack();
  for (let step = 0; step < STEPS; step++) {
    random.oneOf(pack, pack, unpack, overwrite, overwrite, carry, carry, carry, transform, probe);
  }
  for (let left = 3; left > 0; left--) probe();

  const { files, imports } = modulesFor(lines.join('\n'), randomFrom(layoutSeed));
  const main = [subject.imports, ...imports, 'export async function main() {', ...lines, '}'];
  return { ...subject.files, ...files, 'main.mjs': main.join('\n') };
}

/** Puts each helper that the code uses in the same file, an ES module, a barrel or CommonJS. */
function modulesFor(code, random) {
  const files = {};
  const imports = Object.entries(HELPERS)
    .filter(([name]) => new RegExp(`\\b${name}\\b`).test(code))
    .map(([name, definition]) => {
      const declaration = `const ${name} = ${definition};`;
      return random.oneOf(
        () => declaration,
        () => {
          files[`${name}.mjs`] = `export ${declaration}`;
          return `import { ${name} } from './${name}.mjs';`;
        },
        () => {
          files[`${name}.mjs`] = `${declaration}\nexport default ${name};`;
          files['all.mjs'] =
            `${files['all.mjs'] ?? ''}export { default as ${name} } from './${name}.mjs';\n`;
          return `import { ${name} } from './all.mjs';`;
        },
        () => {
          files[`${name}.cjs`] = `${declaration}\nmodule.exports = ${name};`;
          return `import ${name} from './${name}.cjs';`;
        },
      );
    });
  return { files, imports };
}
