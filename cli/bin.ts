#!/usr/bin/env node
import module from 'node:module';

// From Node 22.1. It has to be on before the rest is loaded, hence the dynamic import.
(module as { enableCompileCache?: () => void }).enableCompileCache?.();
const { main } = await import('./main.js');

// A reader such as `head` may close the pipe early.
process.stdout.on('error', (error: NodeJS.ErrnoException) => {
  if (error.code !== 'EPIPE') throw error;
});

const { stdout, stderr } = process;
process.exitCode = await main(process.argv.slice(2), { cwd: process.cwd(), stdout, stderr });
