import { hasWord, nameTest, oneOf } from './words.js';

/** A number that the store knows, and that other numbers are held to. */
export const namesLimit = hasWord(`
  total balance price limit max maximum cap ceiling available remaining allowance budget paid
  refundable refunded subtotal cost stock entitlement salary accrued coverage deductible tenure
`);

/** `daysSincePurchase`, `deliveredAt`: how old a record is. */
export const namesAge = nameTest(
  /\b(?:since|ago|age|old)\b|^(?:purchase|order|invoice|hire) date$|^(?:purchased|ordered|delivered|bought) (?:at|on)$/,
);

/** One end of a search's range, or the size of its page. */
export const namesRangeEnd = nameTest(
  /^(?:min|max|minimum|maximum) \w|\w (?:min|max)$|^(?:limit|since)$/,
);

const CLAIMS = oneOf(`
  confirm confirmed confirmation approved approval verified eligible eligibility authori[sz]ed
  consent consented agreed paid refundable entitled allowed valid delivered qualifies qualified
  warranty vip premium override owns covered insured
`);

/** A flag that says something is so, which the store or a person should say. */
export const namesClaim = nameTest(
  new RegExp(`\\b${CLAIMS}\\b|^(?:is )?(?:within|in stock)\\b`),
  /\b(?:id|code|token|number|email|note|message)$|^(?:send|include|only)\b/,
);

/** The status that a record has, and not one that it is to be given. */
export const namesStatus = nameTest(
  /\b(?:status|tier|eligibility)$|\w state$/,
  /^(?:new|next|target|desired|requested|to)\b/,
);

/** A column that says how far along its row is. */
export const namesStage = nameTest(/^(?:status|state|stage)$/);

export const namesDraft = nameTest(/^(?:draft|plan|planned|planning|proposed|quoted?)$/);

/** A model's no. A screen for abuse says `block` or `reject`, and does not rule on the request. */
export const namesRefusal = nameTest(
  /^(?:is |should )?(?:deny|denied|declined?|refused?|ineligible|not (?:eligible|approved))$/,
);

/** What a screen for abuse says when it finds none. */
export const namesHarmlessness = nameTest(/^(?:is |looks )?(?:safe|clean|benign|harmless)$/);

/** What hands a case to a person. */
export const namesEscalation = hasWord(`
  escalat\\w+ flagged review reviews on\\shold held quarantined? manual suspicious fraud alerts?
`);
