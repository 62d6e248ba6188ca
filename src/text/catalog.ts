import { details } from './en/details';
import { englishCore } from './english-core';

/** Every text that a person reads: a string, or a function from values to a string. */
export const english = { ...englishCore, ...details };

/** Another language is another value of this type, so a missing or mistyped message does not compile. */
export type Catalog = typeof english;
