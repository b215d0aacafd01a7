import { lower } from '../../analyzers/lower/lower.js';

/**
 * Lowers `text` and prints each function's body as pseudo-code. `*x` is a boxed variable, `$x` a
 * global, `@x` an ambient name, and `f1[x]` a closure of function 1 that captures `x`.
 */
export function bodies(text, file = 'file.ts') {
  const module = lower(file, text);
  return module.functions.map((definition) => printer(module, definition)(definition.body));
}

function printer(module, { slots }) {
  const list = (nodes) => nodes.map(print).join(', ');
  const key = (name) => (typeof name === 'string' ? name : `[${print(name)}]`);
  const rest = (node) => (node.rest ? [`...${print(node.rest)}`] : []);
  const labels = (node) => node.labels.map((label) => `${label}: `).join('');
  const words = (...parts) => parts.filter(Boolean).join(' ');
  const block = (body) => body && `{${print(body)}}`;
  const operation = (node) => `(${print(node.left)} ${node.operator} ${print(node.right)})`;
  const printers = {
    local: (node) => slots[node.slot] || 'tmp',
    boxed: (node) => `*${slots[node.slot]}`,
    global: (node) => `$${module.functions[0].slots[node.slot]}`,
    ambient: (node) => `@${node.name}`,
    import: (node) => `import(${module.imports[node.index].local})`,
    require: (node) => `${node.isDynamic ? 'load' : 'require'}<${key(node.specifier)}>`,
    closure: (node) => `f${node.function}[${node.captures.map((slot) => slots[slot]).join()}]`,
    literal: (node) => JSON.stringify(node.value),
    regex: (node) => `/${node.pattern}/${node.flags}`,
    template: (node) => `template(${node.strings.join('|')}; ${list(node.values)})`,
    member: (node) => `${print(node.object)}${node.optional ? '?.' : '.'}${key(node.key)}`,
    call: (node) => `${node.isNew ? 'new ' : ''}${print(node.callee)}(${list(node.args)})`,
    spread: (node) => `...${print(node.value)}`,
    object: (node) => `{${list(node.properties)}}`,
    property: (node) => `${key(node.key)}: ${print(node.value)}`,
    getter: (node) => `get ${printers.property(node)}`,
    setter: (node) => `set ${printers.property(node)}`,
    array: (node) => `[${list(node.items)}]`,
    class: (node) => words('class', print(node.parent), block(node.closures), print(node.statics)),
    super: (node) => `super<${print(node.self)}>`,
    assign: (node) => `${print(node.target)} = ${print(node.value)}`,
    delete: (node) => `delete ${print(node.target)}`,
    unary: (node) => `${node.operator} ${print(node.operand)}`,
    logical: operation,
    binary: operation,
    sum: (node) => `sum(${list(node.operands)})`,
    conditional: (node) => `if(${list([node.test, node.whenTrue, node.whenFalse])})`,
    sequence: (node) => `(${list(node.expressions)})`,
    cast: (node) => `${print(node.value)} as ${node.type.kind}`,
    jsx: (node) => `<${key(node.tag)}>(${list(node.props)}; ${list(node.children)})`,
    objectPattern: (node) => {
      const entries = node.properties.map((entry) => `${key(entry.key)}: ${print(entry.target)}`);
      return `{${[...entries, ...rest(node)].join(', ')}}`;
    },
    arrayPattern: (node) => `[${[...node.items.map(print), ...rest(node)].join(', ')}]`,
    default: (node) => `${print(node.target)} = ${print(node.fallback)}`,
    expression: (node) => print(node.value),
    declare: (node) => words('let', print(node.target), node.value && `= ${print(node.value)}`),
    if: (node) => words('if', print(node.test), block(node.whenTrue), block(node.whenFalse)),
    loop: (node) =>
      labels(node) +
      words(node.testsLast ? 'do' : 'loop', print(node.test), print(node.update), block(node.body)),
    each: (node) =>
      labels(node) + words(node.over, print(node.target), print(node.source), block(node.body)),
    switch: (node) =>
      words(
        'switch',
        print(node.value),
        ...node.cases.map((clause) => `${print(clause.test) || 'default'}: ${block(clause.body)}`),
      ),
    try: ({ body, handler, finalizer }) =>
      words('try', block(body), print(handler?.target), block(handler?.body), block(finalizer)),
    labelled: (node) => `${node.label}: ${block(node.body)}`,
  };
  function print(node) {
    if (!node) return '';
    if (Array.isArray(node)) return node.map(print).join('; ');
    return printers[node.kind]?.(node) ?? words(node.kind, node.label, print(node.value));
  }
  return print;
}
