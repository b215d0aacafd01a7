#!/usr/bin/env node
import module from 'node:module';
import { setFlagsFromString } from 'node:v8';

// From Node 22.1. It has to be on before the rest is loaded, hence the dynamic import.
(module as { enableCompileCache?: () => void }).enableCompileCache?.();
const { main } = await import('./main.js');

// A run is too short to repay eager optimising, which would take a third of all its CPU time.
setFlagsFromString('--max-inlined-bytecode-size-cumulative=120');
setFlagsFromString('--no-turbo-inline-array-builtins');
setFlagsFromString('--no-turbo-loop-peeling');
setFlagsFromString('--wasm-tiering-budget=100000000');
// The first values are kept, so V8 would put all later ones in the old generation, where most die.
setFlagsFromString('--no-allocation-site-pretenuring');

// A reader such as `head` may close the pipe early.
process.stdout.on('error', (error: NodeJS.ErrnoException) => {
  if (error.code !== 'EPIPE') throw error;
});

const { stdout, stderr } = process;
process.exitCode = await main(process.argv.slice(2), { cwd: process.cwd(), stdout, stderr });
// Once the output is flushed. The system frees a large heap sooner than V8 takes it apart.
process.once('beforeExit', () => process.exit());
