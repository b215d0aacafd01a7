import { test } from 'vitest';
import { expectMarked } from '../support/marked.js';

test('a bus of the project’s own reaches a listener in a file that nothing imports', () =>
  expectMarked({
    'bus.ts': `
      const listeners = {};
      export const bus = {
        on: (name, listener) => (listeners[name] ??= []).push(listener),
        emit: (name, detail) => listeners[name].forEach((listener) => listener(detail)),
      };`,
    'banner.ts': `
      import { bus } from './bus';
      bus.on('letter', (text) => {
        document.body.innerHTML = text; // expect: no-untrusted-markup
      });
      bus.on('tick', (text) => {
        document.body.innerHTML = text;
      });`,
    'inbox.ts': `
      import { bus } from './bus';
      export function receive(/** @untrusted */ letter) {
        bus.emit('letter', letter);
        bus.emit('tick', 'now');
      }`,
  }));

test('text that is added to the store of an AsyncLocalStorage comes back from it', () =>
  expectMarked({
    'request.ts': `
      import { AsyncLocalStorage } from 'node:async_hooks';
      const current = new AsyncLocalStorage();
      const note = (text) => current.getStore().notes.push(text);
      export const serve = (box, /** @untrusted */ letter) =>
        current.run({ notes: [], title: 'Notes' }, () => {
          note(letter);
          box.innerHTML = current.getStore().notes.join(); // expect: no-untrusted-markup
          box.innerHTML = current.getStore().title;
        });`,
  }));
