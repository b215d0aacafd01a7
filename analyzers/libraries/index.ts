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

export const builtInLibraries: Library[] = [
  ...platform,
  ...dataLayers,
  ...actions,
  ...agents,
  ...auth,
  ...markup,
  ...queues,
  ...readers,
  ...search,
  ...utilities,
  ...web,
];
