import { spawnSync } from 'node:child_process';
import { UsageError } from '../usage-error.js';

/** Git's output, or undefined when it fails. It takes no locks and writes nothing. */
export function tryGit(root: string, ...args: string[]): Buffer | undefined {
  const { status, stdout } = spawnGit(root, args);
  return status === 0 ? stdout : undefined;
}

export function git(root: string, ...args: string[]): Buffer {
  const { status, stdout, stderr } = spawnGit(root, args);
  if (status === 0) return stdout;
  throw new UsageError(`git ${args.join(' ')} failed in ${root}: ${stderr.toString().trim()}`);
}

/** The commit where the work in `root` left `ref`. */
export function mergeBaseOf(root: string, ref: string): string {
  const isShallow = git(root, 'rev-parse', '--is-shallow-repository').toString().trim() === 'true';
  const commit = tryGit(root, 'rev-parse', '--verify', '--end-of-options', `${ref}^{commit}`);
  const base = commit && tryGit(root, 'merge-base', commit.toString().trim(), 'HEAD');
  if (base) return base.toString().trim();

  const fetchAll = "origin '+refs/heads/*:refs/remotes/origin/*'";
  if (isShallow) {
    throw new UsageError(
      `This clone is shallow and has no merge base with ${ref}. Run: git fetch --unshallow ${fetchAll}`,
    );
  }
  throw new UsageError(
    commit
      ? `HEAD and ${ref} have no commit in common.`
      : `${ref} is not a commit in this repository. If it is a remote branch, run: git fetch ${fetchAll}`,
  );
}

function spawnGit(
  root: string,
  args: string[],
): { status: number | null; stdout: Buffer; stderr: Buffer } {
  const options = ['--no-optional-locks', '-c', 'diff.autoRefreshIndex=false'];
  const result = spawnSync('git', [...options, ...args], { cwd: root, maxBuffer: Infinity });
  if (result.error) throw new UsageError(`git could not be run: ${result.error.message}`);
  return result;
}
