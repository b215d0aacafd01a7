import type { Library } from '../library.js';
import auth0 from './auth0.js';
import betterAuth from './better-auth.js';
import clerk from './clerk.js';
import lucia from './lucia.js';
import nextAuth from './next-auth.js';
import tokens from './tokens.js';
import workos from './workos.js';

export const auth: Library[] = [auth0, betterAuth, clerk, lucia, nextAuth, tokens, workos];
