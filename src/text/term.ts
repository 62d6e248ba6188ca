/** An entry of the glossary. */
export interface Term {
  name: string;
  meaning: string;
  /** How it appears in a sentence. A spelling in lower case also matches with a capital. */
  spellings: string[];
}

export const term = (name: string, meaning: string, ...spellings: string[]): Term => ({ name, meaning, spellings });
