import type { Library } from '../library.js';
import express from './express.js';
import hono from './hono.js';
import next from './next.js';
import react from './react.js';

export const web: Library[] = [express, hono, next, react];
