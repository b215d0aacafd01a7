import { hasWord, nameTest, oneOf, wordsOf } from './words.js';

/** Who acts. */
const ACTORS = 'owner user customer supplier tenant org organi[sz]ation app actor caller requester';
/** Who owns records in any application. */
const OWNERS = `${ACTORS} account team workspace company creator author`;
/** Who owns them in some. */
const PARTIES = oneOf(`
  ${OWNERS} client member vendor merchant seller buyer principal mailbox employee patient guest
  rider student subscriber travell?er passenger applicant candidate borrower resident policyholder
  claimant donor learner contractor
`);

function namesIdOf(words: string): (name: string) => boolean {
  return nameTest(new RegExp(`\\b${words} (?:id|ids|uuid|uid)$|^uid$`));
}

export const namesAuthoriser = hasWord('authori[sz]er?');

/** `customerId`: who is acting, whatever it is used for. */
export const namesActor = namesIdOf(oneOf(ACTORS));

/** `user_id`, `created_by`: one who signs in, and never just an entry in a tenant's books. */
export const namesUser = hasWord('user owner creator author actor caller requester by');

/** `customerEmail`: who is acting, by another key. */
export const namesActorsKey = nameTest(new RegExp(`^${oneOf(ACTORS)} (?:email|login|phone)$`));

const namesOwnerId = namesIdOf(oneOf(OWNERS));
const namesBareOwner = nameTest(/^(?:owner|tenant|user|customer)$|^(?:created|owned) by(?: id)?$/);

/** `account_id`, `owner`, `created_by`: but not `customer_note`. */
export function namesOwner(name: string): boolean {
  return namesOwnerId(name) || namesBareOwner(name);
}

/** `patient_id`: its table has an owner, though the column may be only a pointer to staff. */
export const namesParty = namesIdOf(PARTIES);

/** A party that signs in to some applications, and is only an entry in others' books. */
export function tradingPartnerIn(name: string): string | undefined {
  return /\b(customer|supplier|vendor|seller|buyer|compan)(?:s|y|ies)?(?: id)?$/.exec(
    wordsOf(name),
  )?.[1];
}

/** Somebody that a record points to without belonging to them. */
export const namesCounterparty = hasWord(`
  assigned assignee reviewer approver target recipient to invited invitee mentioned shared new
  destination payee
`);

export const namesRole = nameTest(
  /^(?:(?:user|caller|actor|requester|my|current) )?(?:roles?|permissions?|access level)$/,
);

/** `admin`, `isManager`: a role that others lack. */
export const namesRank = nameTest(
  /^(?:(?:is|as) (?:owner|staff|manager|supervisor)|(?:is |as )?(?:super ?)?admin(?:istrator)?)$/,
);

/** `'manager'`, `SUPER_ADMIN`, `is_staff`: the role of those who may see everybody's records. */
export const namesStaff = hasWord(
  'admin administrator superadmin superuser staff manager supervisor',
);

/** What tells one person from another, other than an id. */
export const namesPersonalKey = nameTest(/\b(?:email|e mail|login|handle|user ?name|phone)\b/);

/** `traveller`, `payee`, `tenant`, `booked_by`. */
export const namesPerson = nameTest(
  new RegExp(`^(?:${PARTIES}|\\w{3,}(?:er|or|ee|ant|ent))$| by$`),
  /^(?:content|comment|header|folder|number|order|answer|provider|error|event|document|filter|colou?r)$/,
);

/** `categoryId`, `productId`: what a catalogue is picked from. */
export const namesCatalogueItem = hasWord(`
  category product sku marketplace topic service rate plan currency locale model template variant
`);

/** A table of what is on offer to everybody. */
export const namesCatalogueTable = nameTest(
  /\b(?:products?|product categor(?:y|ies)|price lists?|currenc(?:y|ies)|tax rates?)$/,
);

/** `created_by`, `updatedById`: who last touched a row. */
export const namesStamp = nameTest(/^(?:created|updated|modified|deleted) by(?: (?:user )?id)?$/);

/** `isPublic`, `'shared'`: the owner has opened the record to others. */
export const namesOpenness = nameTest(/^(?:is )?(?:public|published|shared|global)$/);

/** `is_template`, `visibility`, `'SYSTEM'`: in a filter, what marks the rows that are for others too. */
export const namesSharing = hasWord(`
  public publicly published shared sharing global visibility visible listed discoverable everyone
  community system default template preset builtin built standard official sample demo common
`);

export const namesPrivacy = hasWord('private personal confidential restricted hidden custom');

const namesPresence = nameTest(
  /^(?:(?:current )?(?:session|user|customer|viewer|auth|me)|id|email|(?:is )?(?:authenticated|logged in|signed in))$/,
);

/** `userId`, `session`, `isLoggedIn`: what everybody who has signed in has. */
export function namesSignIn(name: string): boolean {
  return namesActor(name) || namesActorsKey(name) || namesPresence(name);
}

/** A table of the parties themselves. */
export const namesPartyTable = nameTest(
  new RegExp(`\\b${oneOf(OWNERS)}s?$|^(?:profiles?|companies)$`),
);

/** A table of those who sign in, or of what they belong to. */
export const namesMemberTable = nameTest(/\b(?:user|member|membership|profile|session)s?\b/);

const namesCaller = nameTest(
  new RegExp(
    `\\b${PARTIES}(?: (?:id|uuid|uid|email|slug|key))?$|\\b(?:session|auth|viewer|me|identity|claims|jwt|credentials?|creds|roles?|admin|permissions|cookies?)\\b|\\b(?:access|refresh|id|bearer) token$|^token$|^authorization$`,
  ),
);

/** A bare `client` or `app` is far more often a library's object than a party. */
export function identifiesCaller(name: string): boolean {
  return namesCaller(name) && name !== 'client' && name !== 'app';
}

export const isRequestData = nameTest(/^(?:body|query|params|message|messages|text|input|file)$/);

/** `orderId`, `id`, `reference`: what picks one record. */
export const namesPointer = nameTest(
  /\b(?:id|ids|uuid|ref|reference|slug)$|^(?:order|invoice|booking|ticket|account|tracking|confirmation) (?:number|no|code)$/,
);

/** A column that people know a row by. */
export function namesNaturalKey(name: string): boolean {
  return /^(?:email|number|code)$/.test(name);
}

/** A parameter that a handler is given by the program, beside the model's input. */
export function namesContext(name: string): boolean {
  return /^_?(?:ctx|context|session|user|env|deps|runtime)$/i.test(name);
}

/** The table that `order_id` would point to, in the singular. */
export function pointedName(column: string): string | undefined {
  return /^(.+) id$/.exec(wordsOf(column))?.[1];
}

/** A column that describes a row, so that comparing it with anything ties the row to nobody. */
export const namesDescription = hasWord(`
  status state type kind category at date time day locale language currency country region name
  title amount total price count enabled active deleted archived version level priority
`);
