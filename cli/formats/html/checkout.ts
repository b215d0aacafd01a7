import { basename } from 'node:path';
import gitUrlParse from 'git-url-parse';
import type { Location } from '../../../analyzers/location.js';
import {
  diskSource,
  gitRootOf,
  repositoryPrefixOf,
} from '../../../analyzers/project/disk-source.js';
import { tryGit } from '../../../analyzers/project/git.js';
import { objectOf, parseJson } from '../../../analyzers/project/json.js';
import { joinPath } from '../../../analyzers/project/paths.js';

/** What was analysed, and where its source can be read. */
export interface Checkout {
  name: string;
  commit?: { id: string; date: string; hasChanges: boolean };
  urlOf(at: Location): string | undefined;
}

interface CodeHost {
  name: RegExp;
  filesPath: string;
  lineAnchor: string;
}

interface Remote {
  repository: string;
  url: string;
  host: CodeHost | undefined;
}

const MANIFEST = 'package.json';
const CODE_HOSTS: CodeHost[] = [
  { name: /^github\.|\.ghe\.com$/, filesPath: 'blob', lineAnchor: 'L' },
  { name: /^gitlab\./, filesPath: '-/blob', lineAnchor: 'L' },
  { name: /^bitbucket\.org$/, filesPath: 'src', lineAnchor: 'lines-' },
  { name: /^codeberg\.org$/, filesPath: 'src/commit', lineAnchor: 'L' },
];

export function checkoutOf(root: string): Checkout {
  const top = gitRootOf(root);
  const git = (...args: string[]): string =>
    top === undefined ? '' : (tryGit(top, ...args)?.toString() ?? '');
  const head = git('log', '-1', '--no-show-signature', '--format=%H %cs').trim();
  const [id, date] = head.split(' ');
  if (!id || !date) return { name: localNameOf(root), urlOf: () => undefined };

  const prefix = repositoryPrefixOf(root);
  const pathsOf = (...args: string[]): string[] =>
    git('--literal-pathspecs', ...args, '-z', '--', prefix || '.')
      .split('\0')
      .slice(0, -1);
  const tracked = new Set(pathsOf('ls-files'));
  const changed = new Set(
    pathsOf('status', '--porcelain', '--no-renames').map((entry) => entry.slice('XY '.length)),
  );
  const remote = parseRemote(git('ls-remote', '--get-url').trim());
  return {
    name: remote ? joinPath(remote.repository, prefix) : localNameOf(root),
    commit: { id, date, hasChanges: changed.size > 0 },
    urlOf: ({ file, line }) => {
      const path = joinPath(prefix, file);
      // The host's copy of an edited file has other line numbers.
      if (!remote?.host || !tracked.has(path) || changed.has(path)) return undefined;
      const { filesPath, lineAnchor } = remote.host;
      const encoded = path.split('/').map(encodeURIComponent).join('/');
      return `${remote.url}/${filesPath}/${id}/${encoded}#${lineAnchor}${line}`;
    },
  };
}

function localNameOf(root: string): string {
  const { value } = parseJson(MANIFEST, diskSource(root).read(MANIFEST) ?? '');
  const { name } = objectOf(value);
  return typeof name === 'string' ? name : basename(root);
}

/** The URL is built anew from its parts, since a remote's own may hold an access token. */
function parseRemote(url: string): Remote | undefined {
  try {
    const { protocol, resource, port, full_name: repository } = gitUrlParse(url);
    if (resource === '') return undefined;
    // `github.com-work` is the usual way to name a second account in an SSH config.
    const hostName = resource.replace(/(?<=\.(?:com|org))-[\w-]+$/, '');
    const origin = protocol.startsWith('http')
      ? `${protocol}://${hostName}${port ? `:${port}` : ''}`
      : `https://${hostName}`;
    const host = CODE_HOSTS.find(({ name }) => name.test(hostName));
    return { repository, url: `${origin}/${repository}`, host };
  } catch {
    return undefined;
  }
}
