import { once } from 'node:events';
import { existsSync } from 'node:fs';
import { createServer, type RequestListener, type Server } from 'node:http';
import type { AddressInfo } from 'node:net';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';
import sirv from 'sirv';
import { nearestName } from '../kube/schema/nearest';
import type { CommandCatalog } from '../text/command-catalog';
import { CommandError, systemCodeOf } from './errors';
import { parseArguments } from './options';
import { print } from './terminal';

const HOST = '127.0.0.1';
/** Saved scenarios belong to an origin, so the port stays the same whenever it can. */
export const DEFAULT_PORT = 7225;
const ANY_PORT = 0;
const LAST_PORT = 65_535;

/** Beside the bundled command, in `dist`. */
const SITE = join(fileURLToPath(import.meta.url), '../../site');

export const urlOf = (port: number): string => `http://${HOST}:${port}/`;

/** The system's error code, or null once it listens. */
async function listen(server: Server, port: number): Promise<string | null> {
  try {
    await once(server.listen(port, HOST), 'listening');
    return null;
  } catch (error) {
    return systemCodeOf(error) ?? String(error);
  }
}

/** An error in one request must not stop the server. */
function serveSite(): RequestListener {
  // `dev` looks at the disk on each request, so building again while serving does no harm.
  const sendFile = sirv(SITE, { dev: true, etag: true });
  return (request, response) => {
    // sirv misreads ranges. HTTP lets a server send the whole file instead, and the site has no large ones.
    delete request.headers.range;
    response.on('pipe', (file) => {
      file.on('error', () => response.destroy());
      response.on('close', () => file.destroy());
    });
    try {
      sendFile(request, response);
    } catch {
      response.destroy();
    }
  };
}

export async function serveCommand(args: string[], t: CommandCatalog): Promise<void> {
  const words = t.input.cli;
  const [first = '-'] = args;
  if (!first.startsWith('-')) {
    throw new CommandError(
      words.unknownCommand(first, existsSync(first) ? `run ${first}` : nearestName(first, ['run', 'link', 'tune'])),
    );
  }
  const { operands, options } = parseArguments(args, { port: 'string' }, t);
  if (operands[0] !== undefined) throw new CommandError(words.unknownCommand(operands[0], null));
  const chosen = options.get('port')?.at(-1);
  if (chosen !== undefined && !(/^\d+$/.test(chosen) && Number(chosen) <= LAST_PORT))
    throw new CommandError(words.badPort(chosen));
  if (!existsSync(join(SITE, 'index.html'))) throw new CommandError(words.notBuilt);

  const server = createServer(serveSite());
  const port = Number(chosen ?? DEFAULT_PORT);
  let failure = await listen(server, port);
  if (failure && chosen === undefined) failure = await listen(server, ANY_PORT);
  if (failure) throw new CommandError(words.cannotListen(port, failure));
  print(words.serving(urlOf((server.address() as AddressInfo).port)));
}
