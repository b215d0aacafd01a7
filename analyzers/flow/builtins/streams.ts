import { objectAtom } from '../../values/atoms.js';
import { join, joinAll } from '../../values/join.js';
import { fieldOf, isUndefined } from '../../values/read.js';
import type { Site } from '../../values/site.js';
import type { Value } from '../../values/types.js';
import {
  BOOLEAN,
  make,
  NEVER,
  objectOf,
  Slot,
  UNDEFINED,
  UNKNOWN,
  withField,
} from '../../values/value.js';
import type { Activation, Invocation } from '../activation.js';
import { collect } from '../calls/collectors.js';
import { type BuiltinFunction, type Method, tableOf } from './builtin.js';

const TRANSFORMER = '\0transformer';

function streamOf(chunk: Value, ref = 0): Value {
  return make({
    atoms: [objectAtom('object', ref)],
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
      if (!isUndefined(method)) {
        run.callBack(method, name === 'transform' ? [...before, controller] : [controller], site);
      }
    }
  });
  return join(chunk, UNKNOWN);
}

/** Both ends are one stream, so what is written to it is there to be read. */
function makePipe(_: Activation, { args: [transformer = UNDEFINED], site }: Invocation): Value {
  const pipe = withField(streamOf(UNKNOWN, site.id), TRANSFORMER, transformer);
  return withField(withField(pipe, 'readable', pipe), 'writable', pipe);
}

/** Gives a chunk to a transformer or an underlying sink, and tells what comes out. */
function passThrough(run: Activation, pipe: Value | undefined, chunk: Value, site: Site): Value {
  const transformer = pipe?.fields?.get(TRANSFORMER) ?? UNDEFINED;
  const consume = transformer.fields?.get('write');
  if (consume) run.callBack(consume, [chunk], site);
  if (!transformer.fields?.has('transform')) return chunk;
  return enqueued(run, transformer, ['start', 'transform', 'flush'], [chunk], site);
}

function write(run: Activation, pipe: Value, chunk: Value, site: Site): Value {
  const value = join(chunkOf(pipe), passThrough(run, pipe, chunk, site));
  run.mutate(pipe, { kind: 'set', key: Slot.iterated, value });
  return UNDEFINED;
}

export const STREAM_METHODS = tableOf<Method>({
  'getReader getWriter': (_, stream) => stream,
  write: (run, stream, { args: [chunk = UNDEFINED], site }) => write(run, stream, chunk, site),
  read: (_, stream) =>
    objectOf(Object.entries({ value: join(chunkOf(stream), UNDEFINED), done: BOOLEAN })),
  tee: (_, stream) => make({ atoms: [objectAtom('array')], items: [stream, stream] }),
  pipeThrough: (run, stream, { args: [through], site }) =>
    streamOf(passThrough(run, through, chunkOf(stream), site)),
  pipeTo: (run, stream, { args: [target = UNKNOWN], site }) =>
    write(run, target, chunkOf(stream), site),
});

export const STREAM_FUNCTIONS = tableOf<BuiltinFunction>({
  ReadableStream: (run, { args: [source = UNKNOWN], site }) =>
    streamOf(enqueued(run, source, ['start', 'pull'], [], site)),
  'ReadableStream.from': (run, { args: [source = UNKNOWN], site }) =>
    streamOf(joinAll(run.iterate(source, site))),
  'TransformStream WritableStream': makePipe,
});
