import { dirname } from 'node:path';
import { gitRootOf } from '../../analyzers/project/disk-source.js';
import { kindOf } from '../../analyzers/project/file-kinds.js';
import { declaredRootOf, packageRootOf } from '../../analyzers/project/find-root.js';
import { contains, relativePath } from '../../analyzers/project/paths.js';
import { normaliseText } from '../../analyzers/project/text.js';
import { UsageError } from '../../analyzers/usage-error.js';
import { type FileResult, Session } from './session.js';

const MAX_SESSIONS = 4;

/** By root, the least recently used first. */
const sessions = new Map<string, Session>();

/** `path` is absolute; `text` is the editor's buffer. */
export async function lintFile(path: string, text: string, cwd: string): Promise<FileResult> {
  const folder = dirname(path);
  const root =
    declaredRootOf(folder) ??
    gitRootOf(folder) ??
    packageRootOf(folder) ??
    (contains(cwd, folder) ? cwd : folder);
  const file = relativePath(root, path);
  if (kindOf(file) !== 'script') return { findings: [] };
  try {
    return await sessionFor(root).lint(file, normaliseText(text));
  } catch (error) {
    // Throwing would take every other ESLint rule down with this one.
    if (error instanceof UsageError) return { findings: [], failure: error.message };
    throw error;
  }
}

function sessionFor(root: string): Session {
  const session = sessions.get(root) ?? new Session(root);
  sessions.delete(root);
  sessions.set(root, session);
  for (const stale of [...sessions.keys()].slice(0, -MAX_SESSIONS)) sessions.delete(stale);
  return session;
}
