import type { Library } from '../library.js';
import clerk from './clerk.js';
import nextAuth from './next-auth.js';

export const auth: Library[] = [clerk, nextAuth];
