import { objectAtom } from '../../values/atoms.js';
import { join, joinAll } from '../../values/join.js';
import { fieldOf, isUndefined } from '../../values/read.js';
import type { Site } from '../../values/site.js';
import type { Value } from '../../values/types.js';
import { BOOLEAN, make, NEVER, objectOf, Slot, UNDEFINED, UNKNOWN } from '../../values/value.js';
import type { Activation } from '../activation.js';
import { tableOf, type BuiltinFunction, type Method } from './builtin.js';
import { collect } from './functions.js';

const TRANSFORMER = '\0transformer';

function streamOf(chunk: Value): Value {
  return make({
    atoms: [objectAtom('object')],
    fields: new Map([[Slot.iterated, chunk]]),
    element: UNKNOWN,
  });
}

function chunkOf(stream: Value): Value {
  return stream.fields?.get(Slot.iterated) ?? UNKNOWN;
}

/** What some methods of an underlying source or transformer pass to their controller. */
function enqueued(
  run: Activation,
  source: Value,
  methods: string[],
  before: Value[],
  site: Site,
): Value {
  const [chunk = NEVER] = collect(run, site, 1, ([enqueue = UNKNOWN]) => {
    const controller = make({ ...objectOf([['enqueue', enqueue]]), element: UNKNOWN });
    for (const name of methods) {
      const method = fieldOf(source, name);
      if (!isUndefined(method))
        run.callBack(method, name === 'transform' ? [...before, controller] : [controller], site);
    }
  });
  return join(chunk, UNKNOWN);
}

export const STREAM_METHODS = tableOf<Method>({
  getReader: (_, stream) => stream,
  read: (_, stream) =>
    objectOf(Object.entries({ value: join(chunkOf(stream), UNDEFINED), done: BOOLEAN })),
  tee: (_, stream) => make({ atoms: [objectAtom('array')], items: [stream, stream] }),
  pipeThrough: (run, stream, { args: [through], site }) => {
    const transformer = through?.fields?.get(TRANSFORMER);
    if (!transformer?.fields?.has('transform')) return stream;
    return streamOf(
      enqueued(run, transformer, ['start', 'transform', 'flush'], [chunkOf(stream)], site),
    );
  },
  pipeTo: (run, stream, { args: [target], site }) => {
    const write = target?.fields?.get(TRANSFORMER)?.fields?.get('write');
    if (write) run.callBack(write, [chunkOf(stream)], site);
    return UNDEFINED;
  },
});

export const STREAM_FUNCTIONS = tableOf<BuiltinFunction>({
  ReadableStream: (run, { args: [source = UNKNOWN], site }) =>
    streamOf(enqueued(run, source, ['start', 'pull'], [], site)),
  'ReadableStream.from': (run, { args: [source = UNKNOWN], site }) =>
    streamOf(joinAll(run.iterate(source, site))),
  'TransformStream WritableStream': (_, { args: [transformer] }) =>
    transformer && make({ ...objectOf([[TRANSFORMER, transformer]]), element: UNKNOWN }),
});
