import prisma from '@prisma/prisma-schema-wasm';

/** What Prisma makes of a schema's files. It throws when they are not valid. */
export function datamodelOf(files) {
  const request = JSON.stringify({ prismaSchema: Object.entries(files) });
  return JSON.parse(prisma.get_dmmf(request)).datamodel;
}
