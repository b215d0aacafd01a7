// Run after tsc. Node takes longer to find and link hundreds of modules than to run them, so the
// programs that start often are bundled in place. Dependencies are left alone.
import { dirname, isAbsolute, relative, resolve } from 'node:path';
import { fileURLToPath } from 'node:url';
import { build } from 'rolldown';

const dist = fileURLToPath(new URL('../dist', import.meta.url));
const PROGRAMS = [
  'cli/bin',
  'analyzers/project/lowering-worker',
  'rules/eslint-plugin',
  'rules/eslint/worker',
  'rules/since/base-worker',
];

await build(
  PROGRAMS.map((program) => {
    const file = resolve(dist, `${program}.js`);
    return {
      input: file,
      platform: 'node',
      external: (specifier) => !specifier.startsWith('.') && !isAbsolute(specifier),
      plugins: [keepModuleUrls(dirname(file))],
      // Chunks lie beside their program, so that one relative URL serves them all.
      output: { dir: dirname(file), chunkFileNames: 'chunk-[name].js' },
    };
  }),
);

/** `import.meta.url` goes on naming the unbundled file, from which a module finds its neighbours. */
function keepModuleUrls(folder) {
  return {
    name: 'keep-module-urls',
    transform(code, file) {
      const path = JSON.stringify(`./${relative(folder, file).replaceAll('\\', '/')}`);
      return code.replaceAll('import.meta.url', `new URL(${path}, import.meta.url).href`);
    },
  };
}
