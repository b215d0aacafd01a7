import { testForms } from './forms.js';

testForms({
  fields: `
    class Box { a = text; b = 'b'; }
    flows(new Box().a); clean(new Box().b);`,
  'each instance on its own': `
    class Box { constructor(a) { this.a = a; } read() { return this.a; } }
    const one = new Box(text), other = new Box('a');
    flows(one.read()); clean(other.read());`,
  'one of two classes, whose methods call their own': `
    class Plain { show(a) { this.draw(a); } draw(a) { flows(a); } }
    class Rich { show() { this.draw('a'); } draw(a) { clean(a); } }
    (text.length < 0 ? new Rich() : new Plain()).show(text);`,
  'methods that assign': `
    class Box { set(a) { this.a = a; return this; } }
    const one = new Box(), other = new Box();
    one.set(text); other.set(text).set('a');
    flows(one.a); clean(other.a);`,
  'a builder': `
    class Lines { parts = []; add(a) { this.parts.push(a); return this; } build() { return this.parts.join(); } }
    flows(new Lines().add('a').add(text).build()); clean(new Lines().add('a').build());`,
  'the parts of two instances': `
    class List { items = []; }
    const one = new List(), other = new List();
    one.items.push(text);
    flows(one.items); clean(other.items);`,
  'a part that a constructor fills': `
    class Box { held = {}; constructor(a) { this.held.a = a; } }
    const one = new Box(text), other = new Box('a');
    flows(one.held.a); clean(other.held.a);`,
  inheritance: `
    class Base { constructor(a) { this.a = a; } read() { return this.pick(); } pick() { return this.a; } }
    class Same extends Base {}
    class Quiet extends Base { pick() { return 'a'; } }
    flows(new Same(text).read()); clean(new Quiet(text).read());`,
  super: `
    class Base { constructor(a) { this.a = a; } read() { return this.a; } get b() { return this.a; } }
    class Child extends Base {
      constructor(a, b) { super(b); }
      read() { return super.read(); }
      get b() { return super.b; }
    }
    flows(new Child('a', text).read()); clean(new Child(text, 'b').read()); flows(new Child('a', text).b);`,
  mixins: `
    const loud = (Base) => class extends Base { shout() { return this.a; } };
    const Box = loud(class { constructor(a) { this.a = a; } });
    flows(new Box(text).shout()); clean(new Box('a').shout());`,
  'static members': `
    class Box { static a = text; static b = 'b'; static c; static { this.c = text; } static read() { return this.a; } }
    class Child extends Box {}
    flows(Box.read()); flows(Child.a); flows(Box.c); clean(Box.b);`,
  'a static that is assigned later': `
    class Box { static keep(a) { Box.a = a; } }
    Box.keep(text); Box.b = 'b';
    flows(Box.a); clean(Box.b);`,
  'a static factory': `
    class Box { constructor(a) { this.a = a; } static of(a) { return new this(a); } }
    flows(Box.of(text).a); clean(Box.of('a').a);`,
  'private members': `
    class Box { #a; a = 'a'; constructor(a) { this.#a = a; } #own() { return this.#a; } read() { return this.#own(); } }
    flows(new Box(text).read()); clean(new Box(text).a); clean(JSON.stringify(new Box(text)));`,
  'getters and setters': `
    class Box {
      get a() { return this.held; } set a(value) { this.held = value; }
      get b() { return 'b'; } set b(value) {}
    }
    const box = new Box();
    box.a = text; box.b = text;
    flows(box.a); clean(box.b);`,
  'accessors of a literal': `
    let held;
    const box = { get a() { return held; }, set a(value) { held = value; }, get b() { return 'b'; } };
    box.a = text;
    flows(box.a); clean(box.b);`,
  'an arrow field': `
    class Box { constructor(a) { this.a = a; } read = () => this.a; }
    const { read } = new Box(text);
    flows(read()); clean(new Box('a').read());`,
  'a constructor that returns': `
    class Box { constructor(a, b) { this.a = a; return { a: b }; } }
    flows(new Box('a', text).a); clean(new Box(text, 'b').a);`,
  'constructor functions': `
    function Box(a) { this.a = a; }
    Box.prototype.read = function () { return this.a; };
    flows(new Box(text).read()); clean(new Box('a').read());`,
  'inheritance by prototype': `
    function Base(a) { this.a = a; }
    Base.prototype = { read() { return this.a; } };
    function Child(a, b) { Base.call(this, b); }
    Child.prototype = Object.create(Base.prototype);
    flows(new Child('a', text).read()); clean(new Child(text, 'b').read());`,
  'a method added to a class': `
    class Box { constructor(a) { this.a = a; } }
    Box.prototype.read = function () { return this.a; };
    flows(new Box(text).read()); clean(new Box('a').read());`,
  'prototype chains': `
    const base = { a: text, b: text, get c() { return this.b; } };
    const child = Object.create(base), literal = { __proto__: base };
    child.b = 'b';
    flows(child.a); flows(literal.a); clean(child.b); clean(child.c);`,
  instanceof: `
    class Raw { a = text; } class Safe { a = 'a'; }
    for (const box of [new Raw(), new Safe()]) { if (box instanceof Safe) clean(box.a); else flows(box.a); }`,
  'subclasses of collections': `
    class Store extends Map {} class List extends Array {}
    const store = new Store(), list = new List();
    store.set('a', text); store.set('b', 'b'); list.push(text);
    flows(store.get('a')); flows(list.join()); clean(store.get('b'));`,
});
