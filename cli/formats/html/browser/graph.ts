for (const graph of document.querySelectorAll('.graph')) {
  for (const name of ['pointerover', 'focusin']) {
    graph.addEventListener(name, ({ target }) => {
      highlight(graph, (target as Element).closest<SVGElement>('.node')?.dataset.id);
    });
  }
  for (const name of ['pointerleave', 'focusout']) {
    graph.addEventListener(name, () => {
      highlight(graph, undefined);
    });
  }
}

/** Fades all but the routes through a node. */
function highlight(graph: Element, id: string | undefined): void {
  const edges = [...graph.querySelectorAll<SVGElement>('.edge')];
  const onRoute = new Set<SVGElement>();
  const follow = (near: string, far: string): Set<string | undefined> => {
    const reached = new Set([id]);
    for (const node of reached) {
      for (const edge of edges.filter(({ dataset }) => dataset[near] === node)) {
        onRoute.add(edge);
        reached.add(edge.dataset[far]);
      }
    }
    return reached;
  };
  const nodes = new Set([...follow('from', 'to'), ...follow('to', 'from')]);
  for (const part of graph.querySelectorAll<SVGElement>('.node, .edge')) {
    const isOnRoute = onRoute.has(part) || nodes.has(part.dataset.id);
    part.classList.toggle('faded', id !== undefined && !isOnRoute);
  }
}
