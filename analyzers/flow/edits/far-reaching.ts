/** Thrown when an edit cannot be followed in place. The analysis is then spoilt, and starts anew. */
export class FarReachingEdit extends Error {}
