import { auth } from '../../analyzers/libraries/auth/index.js';
import { describeModels } from './library-cases.js';

/** A query that is scoped by `userId` is a check of ownership, and one that is not scoped is none. */
function identifies(imports, userId) {
  return `
    ${imports}
    export const unchecked = agentTool(async ({ id }) => {
      const userId = ${userId};
      if (!userId) return;
      await pool.query('DELETE FROM bookings WHERE id = $1', [id]); // expect: require-ownership-check
    });
    export const checked = agentTool(async ({ id }) => {
      const userId = ${userId};
      await pool.query('DELETE FROM bookings WHERE id = $1 AND user_id = $2', [id, userId]);
    });`;
}

describeModels(auth, {
  'Auth.js': identifies(
    "import NextAuth from 'next-auth'; const { auth } = NextAuth({});",
    '(await auth()).user.id',
  ),
  Clerk: identifies("import { auth } from '@clerk/nextjs/server';", '(await auth()).userId'),
  'Better Auth': identifies(
    "import { betterAuth } from 'better-auth';",
    '(await betterAuth({}).api.getSession({})).user.id',
  ),
  Auth0: identifies(
    "import { Auth0Client } from '@auth0/nextjs-auth0/server';",
    '(await new Auth0Client().getSession()).user.sub',
  ),
  Lucia: identifies(
    "import { Lucia } from 'lucia';",
    "(await new Lucia().validateSession('id')).user.id",
  ),
  WorkOS: identifies(
    "import { withAuth } from '@workos-inc/authkit-nextjs';",
    '(await withAuth()).user.id',
  ),
  'Signed tokens and cookies: signing': `
    import jwt from 'jsonwebtoken';
    export function show(box) {
      box.innerHTML = jwt.sign({ name: letter() }, 'key');
      box.innerHTML = jwt.decode(letter()); // expect: no-untrusted-markup
    }`,
  'Signed tokens and cookies': identifies(
    "import { jwtVerify } from 'jose';",
    "(await jwtVerify('token')).payload.sub",
  ),
});
