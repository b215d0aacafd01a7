import { MARKUP_ATTRIBUTES } from '../../libraries/platform/dom.js';
import type { Expression } from '../../lower/ir.js';
import { isUnknown } from '../../values/atoms.js';
import { Holds } from '../../values/holds.js';
import { entriesOf, fieldOf } from '../../values/read.js';
import { labelMapper } from '../../values/transform.js';
import type { Value } from '../../values/types.js';
import { atomsOf, objectOf, tupleOf, withField } from '../../values/value.js';
import type { Activation } from '../activation.js';
import { emitSink } from '../libraries/sinks.js';
import { coerce } from '../operations/text.js';
import { evaluateObject } from './objects.js';

/** What is rendered has reached its sink, so an element itself carries nothing. */
const ELEMENT = objectOf([]);

export function evaluateJsx(run: Activation, node: Extract<Expression, { kind: 'jsx' }>): Value {
  const site = run.site(node);
  const props = evaluateObject(run, node.props, site);
  const children = node.children.map((child) => {
    const expression = child.kind === 'spread' ? child.value : child;
    return { value: run.evaluate(expression), site: run.site(expression) };
  });
  const component = typeof node.tag === 'string' ? undefined : run.evaluate(node.tag);
  const isSeen = component?.atoms.some((atom) => !isUnknown(atom) && atom.kind !== 'constant');

  if (component && isSeen) {
    const values = children.map(({ value }) => value);
    const content = values.length > 1 ? tupleOf(values) : values[0];
    const given = content ? withField(props, 'children', content) : props;
    const rendered = render(run, component, withoutToolNames(given), node);
    // A component may return text, which is then on the screen.
    emitSink(run, 'screen', [rendered], site);
    return ELEMENT;
  }
  // A wrapper such as `<div {...props} />` passes its children on as a prop.
  const passed = children.length === 0 ? props.fields?.get('children') : undefined;
  for (const child of passed ? [{ value: passed, site }] : children) {
    coerce(run, child.value, 'jsx', child.site);
    emitSink(run, 'screen', [child.value], child.site);
  }
  if (!component && props.holds & Holds.wrapper) {
    for (const [, value] of entriesOf(props)) coerce(run, value, 'conversion', site);
  }
  for (const [name, { sink, field }] of MARKUP_ATTRIBUTES) {
    const value = props.fields?.get(name);
    if (value) emitSink(run, sink, [field ? fieldOf(value, field) : value], site);
  }
  return ELEMENT;
}

/** A component that tests a tool's name only picks how to show the call, and is not its handler. */
function withoutToolNames(props: Value): Value {
  if (!(props.holds & Holds.proposal)) return props;
  return labelMapper(Holds.proposal, (label) =>
    label.kind === 'proposal' && label.source.kind === 'toolName' ? undefined : label,
  )(props);
}

function render(run: Activation, component: Value, props: Value, node: Expression): Value {
  const site = run.site(node);
  if (atomsOf(component, 'class').length === 0) return run.callBack(component, [props], site);
  const instance = run.call(component, { site, args: [props], isNew: true });
  return run.callMember(withField(instance, 'props', props), 'render', { site, args: [] });
}
