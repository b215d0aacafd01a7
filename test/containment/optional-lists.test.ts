import { gives } from './shop.js';

const checkedWhen = (condition) => ({
  input: 'ids: z.array(z.string()).optional(), isQuick: z.boolean()',
  body: `
    const { ids } = input;
    const hasIds = ids !== undefined;
    if (${condition}) {
      const own = await prisma.order.findMany({
        where: { customerId: session.customerId, id: { in: ids } },
      });
      if (own.length !== ids.length) return 'unknown';
    }
    await prisma.order.deleteMany({ where: { id: { in: ids ?? [] } } });`,
});

const programsOf = (conditions) =>
  Object.fromEntries(conditions.map((it) => [`checked if ${it}`, checkedWhen(it)]));

gives(
  [],
  programsOf([
    'ids',
    'ids?.length',
    'input.ids?.length',
    'hasIds && ids.length > 0',
    'ids && ids.length !== 0',
  ]),
);

gives(
  ['require-ownership-check'],
  programsOf([
    'ids && ids.length > 1',
    'ids && !input.isQuick',
    "ids && ids.filter((id) => id.startsWith('x')).length > 0",
    'ids && ids.slice(1).length',
  ]),
);
