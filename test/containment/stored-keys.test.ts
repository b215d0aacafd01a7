import { gives, SCHEMA } from './shop.js';

const files = {
  'schema.prisma': `${SCHEMA}
    model Shop {
      id       String @id
      tenantId String
      token    String
      name     String
    }`,
};

const ending = (filter, headers) => ({
  files,
  body: `
    const shop = await prisma.shop.findFirst({ where: { id: input.shopId, ${filter} } });
    if (!shop) return 'unknown';
    await fetch(\`https://market.example/listings/\${input.listingId}\`, {
      method: 'DELETE',
      headers: { ${headers} },
    });`,
});

const OWN = 'tenantId: session.tenantId';
const SHOPS_KEY = 'authorization: `Bearer ${shop.token}`';

gives([], { 'a key from one of the caller’s rows scopes a request': ending(OWN, SHOPS_KEY) });

gives(['require-ownership-check'], {
  'the row may be anybody’s': ending('', SHOPS_KEY),
  'the key is the program’s': ending(OWN, 'authorization: process.env.KEY, shop: shop.token'),
  'the row gives only a name': ending(OWN, 'authorization: `${shop.name}:${process.env.KEY}`'),
});
