import { actions } from './actions/index.js';
import { agents } from './agents/index.js';
import { auth } from './auth/index.js';
import { dataLayers } from './data/index.js';
import type { Library } from './library.js';
import { markup } from './markup/index.js';
import { platform } from './platform/index.js';
import { queues } from './queues/index.js';
import { readers } from './readers/index.js';
import { search } from './search/index.js';
import { utilities } from './utilities/index.js';
import { web } from './web/index.js';

/** By the heading that the docs list them under. */
export const libraryGroups: Record<string, Library[]> = {
  'Models and agents': agents,
  Databases: dataLayers,
  'Mail, messages, money and requests': actions,
  'Documents, mail and web pages': readers,
  'Queues and events': queues,
  'Search and vector indexes': search,
  'Markup renderers and encoders': markup,
  'Web frameworks': web,
  Authentication: auth,
  'Files, logs and ids': utilities,
  'Platform and validation': platform,
};

export const builtInLibraries: Library[] = Object.values(libraryGroups).flat();
