import { testForms } from './forms.js';

testForms({
  await: `const same = async (a) => a; flows(await same(text)); clean(await same('a'));`,
  then: `
    flows(await Promise.resolve(text).then((a) => a).then()); clean(await Promise.resolve(text).then(() => 'a'));
    await Promise.resolve('a').then(() => Promise.resolve(text)).then((a) => flows(a));`,
  catch: `
    flows(await Promise.reject(text).catch((a) => a)); clean(await Promise.reject(text).catch(() => 'a'));
    await Promise.reject(text).then((a) => clean(a)).catch((a) => flows(a));
    await Promise.resolve(text).catch((a) => clean(a));`,
  'both handlers of then': `
    await Promise.reject(text).then((a) => clean(a), (a) => flows(a));
    await Promise.resolve().then(() => { throw text; }, (a) => clean(a)).catch((a) => flows(a));`,
  finally: `flows(await Promise.resolve(text).finally(() => 'a')); clean(await Promise.resolve('a').finally(() => text));`,
  rejections: `
    const fail = async (a) => { throw new Error(a); };
    try { await fail(text); } catch ({ message }) { flows(message); }
    try { await fail('a'); } catch ({ message }) { clean(message); }`,
  executors: `
    flows(await new Promise((resolve) => resolve(text))); clean(await new Promise((resolve) => resolve('a')));
    await new Promise((_, reject) => reject(text)).catch((a) => flows(a));
    await new Promise(() => { throw text; }).catch((a) => flows(a));
    flows(await new Promise((resolve) => setTimeout(resolve, 0, text)));`,
  'a promise that is resolved from outside': `
    let finish;
    const later = new Promise((resolve) => { finish = resolve; });
    finish({ a: text, b: 'b' });
    flows((await later).a); clean((await later).b);`,
  thenables: `
    flows(await { then(resolve) { resolve(text); } }); clean(await { text, then(resolve) { resolve('a'); } });`,
  'Promise.all': `const [a, b] = await Promise.all([Promise.resolve(text), 'b']); flows(a); clean(b);`,
  'Promise.allSettled': `
    const [a, b, c] = await Promise.allSettled([text, Promise.reject(text), 'c']);
    flows(a.value); flows(b.reason); clean(b.value); clean(c); clean(a.status);`,
  'Promise.race and Promise.any': `
    flows(await Promise.race([text, 'a'])); clean(await Promise.any([Promise.reject(text), 'a']));`,
  'an async callback': `
    const all = await Promise.all([text].map(async (a) => ({ a, size: a.length })));
    flows(all[0].a); clean(all[0].size);`,
  'a callback that runs after later code': `
    let a = 'a';
    const b = 'b', done = Promise.resolve().then(() => { flows(a); clean(b); });
    a = text;
    await done;`,
  generators: `
    function* each(a) { yield a; }
    for (const a of each(text)) flows(a);
    clean([...each('a')]); flows(each(text).next().value); clean(each(text).next().done);`,
  'what a generator returns': `
    function* inner() { yield 'a'; return text; }
    function* outer() { flows(yield* inner()); }
    clean([...outer()]);`,
  'delegating to an iterable': `
    function* all(list) { yield* list; }
    flows([...all([text])]); clean([...all(['a'])]);`,
  'a value sent to a generator': `
    function* echo() { const sent = yield 'a'; flows(sent); }
    const running = echo();
    clean(running.next().value); running.next(text);`,
  'async iteration': `
    async function* each() { yield { a: await text, b: 'b' }; }
    for await (const { a, b } of each()) { flows(a); clean(b); }
    for await (const a of [Promise.resolve(text)]) flows(a);
    flows((await each().next()).value.a);`,
  'own iterators': `
    class Bag { constructor(a) { this.a = a; } *[Symbol.iterator]() { yield this.a; } }
    let left = 1;
    const manual = { [Symbol.iterator]: () => ({ next: () => ({ done: left-- === 0, value: text }) }) };
    flows([...new Bag(text)]); clean([...new Bag('a')]); flows([...manual]);`,
  'web streams': `
    const streamOf = (a) => new ReadableStream({ start(controller) { controller.enqueue(a); controller.close(); } });
    const sizes = new TransformStream({ transform(chunk, controller) { controller.enqueue(chunk.length); } });
    flows((await streamOf(text).getReader().read()).value);
    for await (const chunk of streamOf('a')) clean(chunk);
    for await (const chunk of streamOf(text).pipeThrough(sizes)) clean(chunk);
    await streamOf(text).pipeTo(new WritableStream({ write(chunk) { flows(chunk); } }));`,
  'writing to a web stream': `
    const { readable, writable } = new TransformStream();
    writable.getWriter().write({ a: text, b: 'b' });
    const { value } = await readable.getReader().read();
    flows(value.a); clean(value.b);`,
  'Node streams': {
    top: `import { PassThrough, Readable } from 'node:stream';`,
    body: `
      for await (const chunk of Readable.from([text])) flows(chunk);
      for await (const chunk of Readable.from(['a'])) clean(chunk);
      const pipe = new PassThrough();
      pipe.on('data', (chunk) => flows(String(chunk)));
      pipe.write(text);`,
  },
  timers: `
    let a = 'a';
    setTimeout((b, c) => { flows(a); flows(b); clean(c); }, 0, text, 'c');
    queueMicrotask(() => flows(text));
    process.nextTick((b) => flows(b), text);
    a = text;`,
  'event emitters': {
    top: `import { EventEmitter } from 'node:events';`,
    body: `
      const bus = new EventEmitter();
      bus.on('raw', (a, b) => { flows(a); clean(b); });
      bus.once('safe', (a) => clean(a));
      bus.on('later', (a, b) => { clean(a); flows(b); });
      bus.emit('later', 'a', text);
      bus.emit('raw', text, 'b'); bus.emit('safe', 'a'); `,
  },
  'a subclass of EventEmitter': {
    top: `import EventEmitter from 'events';`,
    body: `
      class Inbox extends EventEmitter { receive(a) { this.emit('mail', { a, b: 'b' }); } }
      const inbox = new Inbox();
      inbox.on('mail', ({ a, b }) => { flows(a); clean(b); });
      inbox.receive(text);`,
  },
  'event targets': `
    const target = new EventTarget();
    target.addEventListener('raw', (event) => { flows(event.detail); clean(event.type); });
    target.addEventListener('safe', (event) => clean(event.detail));
    target.dispatchEvent(new CustomEvent('raw', { detail: text }));`,
  'a home-made emitter': `
    const listeners = {};
    const on = (name, listener) => { (listeners[name] ??= []).push(listener); };
    const emit = (name, ...args) => listeners[name]?.forEach((listener) => listener(...args));
    on('raw', (a) => flows(a)); on('safe', (a) => clean(a));
    emit('raw', text); emit('safe', 'a');`,
});
