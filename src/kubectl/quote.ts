const PLAIN = /^[\w@%+=:,./-]+$/;

/** One word of a POSIX shell command, which the shell will pass on unchanged. */
export const quote = (word: string): string => (PLAIN.test(word) ? word : `'${word.replaceAll("'", `'\\''`)}'`);
