import { createReadStream, readdirSync, realpathSync, statSync, type Stats } from 'node:fs';
import { join, resolve } from 'node:path';
import { LIMITS, type LimitName } from '../kube/schema/limits';
import { decodeText } from '../scenario/import/decode-text';
import { isWorthOpening, unopened } from '../scenario/import/directories';
import type { InputFile } from '../scenario/import/documents';
import type { CommandCatalog } from '../text/command-catalog';
import { CommandError, systemCodeOf } from './errors';

const STANDARD_INPUT = '-';

/** Undefined if nothing is there, as behind a broken symbolic link. */
const statOf = (path: string): Stats | undefined => statSync(path, { throwIfNoEntry: false });

/** Reads files, standard input, and directories with all that is below them. */
export async function readFiles(paths: string[], t: CommandCatalog): Promise<InputFile[]> {
  const files: InputFile[] = [];
  // A file given by name is not read again from a directory. This also stops symbolic link cycles.
  const given = new Set(paths.map((path) => resolve(path)));
  const visited = new Set<string>();
  let size = 0;
  const overLimit = (name: string, limit: LimitName): CommandError =>
    new CommandError(`${name}: ${t.input.notes['over-limit']({ limit })}`);

  async function naming(name: string, read: () => Promise<void>): Promise<void> {
    try {
      await read();
    } catch (error) {
      const code = systemCodeOf(error);
      throw code ? new CommandError(t.input.cli.cannotRead(name, code)) : error;
    }
  }

  async function textOf(name: string, stream: AsyncIterable<Buffer>): Promise<string> {
    const chunks: Buffer[] = [];
    for await (const chunk of stream) {
      size += chunk.length;
      if (size > LIMITS.fileBytes) throw overLimit(name, 'fileBytes');
      chunks.push(chunk);
    }
    return decodeText(Buffer.concat(chunks));
  }

  async function addEntry(path: string, name: string): Promise<void> {
    const stats = statOf(path);
    if (!isWorthOpening(name, stats?.isDirectory() ?? false)) files.push(unopened(path));
    else if (stats?.isDirectory()) await addDirectory(path);
    // Reading a pipe could block forever.
    else if (stats && !stats.isFile()) files.push(unopened(path));
    else files.push({ name: path, text: await textOf(path, createReadStream(path)), found: 'opened' });
  }

  async function addDirectory(directory: string): Promise<void> {
    const real = realpathSync(directory);
    if (visited.has(real)) return;
    visited.add(real);
    for (const name of readdirSync(directory).toSorted()) {
      const path = join(directory, name);
      if (files.length > LIMITS.objects) throw overLimit(directory, 'objects');
      if (!given.has(resolve(path))) await naming(path, () => addEntry(path, name));
    }
  }

  for (const path of paths) {
    const name = path === STANDARD_INPUT ? 'stdin' : path;
    await naming(name, async () => {
      if (path === STANDARD_INPUT) files.push({ name, text: await textOf(name, process.stdin) });
      else if (statOf(path)?.isDirectory()) await addDirectory(path);
      else files.push({ name, text: await textOf(name, createReadStream(path)) });
    });
  }
  return files;
}
