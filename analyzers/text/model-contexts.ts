import { distinct, flatMap } from '../collections.js';
import type { Containment } from '../containment/containment.js';
import type { Assessment } from '../containment/faults.js';
import type { Handler } from '../containment/handlers.js';
import type { EffectOf } from '../flow/effects.js';
import { CallGraph, type Occurrence } from '../graph/call-graph.js';
import { carries } from '../graph/carriers.js';
import type { Handoff } from '../graph/handoffs.js';
import { memoise } from '../memoise.js';
import { isUntrusted } from '../values/labels.js';
import type { TextLabel, Value } from '../values/types.js';
import { labelsIn } from '../values/value.js';
import { authorFinder } from './authors.js';
import { byPlace, compareFlows, type Flow, type FlowGroup, flowsTo, isDeclared } from './flows.js';

/** Untrusted text that a model with tools reads. */
export interface Exposure extends Flow {
  readonly way: 'prompt' | 'result' | 'description';
  /** The tool whose result or description it is. */
  readonly tool?: Assessment;
  /** The calls that read it. There are none for a tool whose agent cannot be seen. */
  readonly readers: readonly Occurrence<'model'>[];
  /** The names of the tools that act unapproved. */
  readonly acting: readonly string[];
}

/** Where untrusted text meets tools. */
export class ModelContexts {
  readonly exposures: FlowGroup<Exposure>[];
  private readonly authorsOf: ReturnType<typeof authorFinder>;
  /** Each of a call's tools asks this of the call. */
  private readonly actingIn = memoise(({ tools }: EffectOf<'model'>): string[] =>
    tools.filter((it) => this.containment.acts(it)).map((it) => this.containment.nameOf(it)),
  );

  constructor(
    private readonly graph: CallGraph,
    private readonly containment: Containment,
  ) {
    this.authorsOf = authorFinder(graph);
    const all = [
      ...graph.all('model').flatMap((call) => this.inPrompt(call)),
      ...containment.assessments.flatMap((it) => this.inTool(it)),
    ];
    this.exposures = byPlace(all.filter(isHarmful));
  }

  private inPrompt(call: Occurrence<'model'>): Exposure[] {
    const { texts, tools } = call.effect;
    if (tools.length === 0) return [];
    // A tool that is only described has no handler at which its description would be reported.
    const described = tools.flatMap(({ tool }) =>
      typeof tool.handler === 'number' ? [] : tool.returns,
    );
    const flows = flowsTo(this.graph, call, [...texts, ...described]);
    const acting = flows.length > 0 ? this.actingTools([call]) : [];
    return flows.map((flow) => ({
      ...flow,
      way: 'prompt',
      readers: [call],
      acting,
    }));
  }

  private inTool(tool: Assessment): Exposure[] {
    const exposures = tool.handler.tools.flatMap((declared) => {
      const { source, result, description } = declared.effect;
      const returned = distinct(
        this.graph.textsIn(declared.frame, labelsIn(result)).filter(isUntrusted),
        (it) => it.source.id,
      );
      const described = flowsTo(this.graph, declared, description);
      if (returned.length + described.length === 0) return [];
      const readers = this.authorsOf(source);
      const common = { tool, readers, acting: this.actingTools(readers) };
      return [
        ...returned.map((label): Exposure => ({
          ...common,
          way: 'result',
          label,
          handoff: returnOf(tool.handler, declared, label),
        })),
        ...described.map((flow): Exposure => ({ ...common, way: 'description', ...flow })),
      ];
    });
    return atOneReturn(exposures);
  }

  private actingTools(calls: readonly Occurrence<'model'>[]): string[] {
    return [...new Set(flatMap(calls, ({ effect }) => this.actingIn(effect)))].sort();
  }
}

function isHarmful({ label, readers, acting }: Exposure): boolean {
  return isDeclared(label) || readers.length === 0 || acting.length > 0;
}

/** The `return` in the handler's own code that gives the text to the model. */
function returnOf(handler: Handler, declared: Occurrence<'tool'>, { source }: TextLabel): Handoff {
  const holdsText = (value: Value): boolean => carries(value, source.id);
  const frames = new Set(declared.effect.handlers);
  for (const frame of frames) {
    for (const effect of frame.effects) {
      const isExit = effect.kind === 'return' && holdsText(effect.value);
      if (isExit && frame.callee.site.id === handler.site.id) {
        return { path: [{ frame, effect }], site: effect.site };
      }
      if (effect.kind === 'call' && holdsText(effect.result)) frames.add(effect.frame);
    }
  }
  return { path: [declared], site: handler.site };
}

/** One handler gets one finding, however many of its returns hold text. */
function atOneReturn(exposures: Exposure[]): Exposure[] {
  const [main] = exposures.filter((it) => it.way === 'result' && isHarmful(it)).sort(compareFlows);
  return exposures.map((it) =>
    main && it.way === 'result'
      ? { ...it, handoff: { ...it.handoff, site: main.handoff.site } }
      : it,
  );
}
