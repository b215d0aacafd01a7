import { execFileSync } from 'node:child_process';
import {
  cpSync,
  mkdirSync,
  mkdtempSync,
  readFileSync,
  realpathSync,
  rmSync,
  writeFileSync,
} from 'node:fs';
import { tmpdir } from 'node:os';
import { dirname, join } from 'node:path';
import { onTestFinished } from 'vitest';

/** A temporary folder. An object is written as JSON, and `null` deletes a file. */
export class Folder {
  path = realpathSync(mkdtempSync(join(tmpdir(), 'trustlint-')));

  write(files) {
    for (const [file, content] of Object.entries(files)) {
      const path = this.at(file);
      mkdirSync(dirname(path), { recursive: true });
      if (content === null) rmSync(path);
      else if (typeof content === 'string' || Buffer.isBuffer(content)) {
        writeFileSync(path, content);
      } else writeFileSync(path, JSON.stringify(content, null, 2));
    }
    return this;
  }

  copy(source) {
    cpSync(source, this.path, { recursive: true });
    return this;
  }

  at(file) {
    return join(this.path, file);
  }

  read(file) {
    return readFileSync(this.at(file), 'utf8');
  }

  git(...args) {
    const settings = ['user.name=Test', 'user.email=test@example.com', 'commit.gpgsign=false'];
    return execFileSync('git', [...settings.flatMap((setting) => ['-c', setting]), ...args], {
      cwd: this.path,
      encoding: 'utf8',
      stdio: 'pipe',
    });
  }

  commit(files = {}) {
    this.write(files).git('add', '--all');
    this.git('commit', '--allow-empty', '--message', 'Change');
    return this;
  }

  remove() {
    rmSync(this.path, { recursive: true, force: true });
  }
}

/** A folder that lasts for the current test. */
export function folderWith(files = {}) {
  const folder = new Folder().write(files);
  onTestFinished(() => folder.remove());
  return folder;
}

/** A repository with `files` on `main`, checked out on a branch. */
export function branchFrom(files) {
  const folder = folderWith();
  folder.git('init', '--initial-branch=main');
  folder.commit(files).git('switch', '--create', 'branch');
  return folder;
}
