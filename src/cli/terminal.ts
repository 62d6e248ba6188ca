import { fstatSync } from 'node:fs';

/** Names and messages come from files, so their control characters must not reach the terminal. */
const printable = (text: string): string => text.replace(/(?!\n)\p{Cc}/gu, '\uFFFD');

const write = (text: string): void => void process.stdout.write(text);

/**
 * For a file, the last newline is a separate write: a write that fills the disk is truncated silently, and only the
 * next one fails.
 */
export function print(text: string): void {
  const isFile = fstatSync(process.stdout.fd).isFile();
  for (const part of isFile ? [printable(text), '\n'] : [`${printable(text)}\n`]) write(part);
}

export const printError = (text: string): void => void process.stderr.write(`${printable(text)}\n`);

/** One JSON object. Lists go out item by item, because a long run's output may not fit in one string. */
export function printJson(fields: Record<string, unknown>): void {
  let separator = '{\n';
  for (const [name, value] of Object.entries(fields)) {
    if (value === undefined) continue;
    write(`${separator}${JSON.stringify(name)}: `);
    separator = ',\n';
    if (!Array.isArray(value) || value.length === 0) write(JSON.stringify(value));
    else {
      for (const [index, item] of value.entries()) write(`${index === 0 ? '[' : ','}\n  ${JSON.stringify(item)}`);
      write('\n]');
    }
  }
  print('\n}');
}
