import { applyChange } from '../../engine/actions/apply-action';
import { copyWorld } from '../../engine/checkpoint/checkpoint';
import type { World } from '../../engine/cluster/world';
import { reconcileWorkloads } from '../../engine/controllers/controller';
import { reconfigureHpas } from '../../engine/hpa/controller';
import { reconfigureVpas } from '../../engine/vpa/controller';
import { fail } from '../error';
import type { Flags } from '../flags';
import { referenceTo, type KubeObject } from '../resources/resource';
import type { Call, Reply, Subject } from './command';
import { formatOf, printerFor } from './output';

// `--dry-run` and `-o`, for the commands that change objects.

export function dryRunOf({ 'dry-run': value = 'none' }: Flags): Call['dryRun'] {
  if (value === 'none' || value === 'false') return null;
  if (value === 'client' || value === 'true' || value === '') return 'client';
  return value === 'server'
    ? value
    : fail(`error: Invalid dry-run value (${value}). Must be "none", "server", or "client".`);
}

export const dryRunSuffix = ({ dryRun }: Call): string =>
  dryRun === 'client' ? ' (dry run)' : dryRun ? ' (server dry run)' : '';

function worldAfter(world: World, replies: Reply[]): World {
  const copy = copyWorld(world);
  const changes = replies.flatMap((reply) => reply.changes ?? []);
  for (const change of changes) applyChange(copy, change);
  reconfigureHpas(copy);
  reconfigureVpas(copy);
  // A bare pod is made from its manifest.
  if (changes.some((change) => 'apply' in change && change.apply.kind === 'Pod')) reconcileWorkloads(copy);
  return copy;
}

const objectIn = (world: World, { resource, name, namespace }: Subject): KubeObject | undefined =>
  resource
    .list(world)
    .find((item) => item.name === name && item.namespace === namespace)
    ?.object();

/** The server answers before any controller has run, so the status is still the old one. */
function answerFor(before: World, after: World, subject: Subject): object | undefined {
  const object = objectIn(after, subject);
  if (!object?.status || object.kind === 'Pod') return object;
  return { ...object, status: objectIn(before, subject)?.status ?? {} };
}

/** Prints each object as the changes would leave it, in place of the line that reports on it. */
function withObjects(call: Call, replies: Reply[], print: (value: unknown) => string): Reply[] {
  const { world, dryRun, flags } = call;
  const after = dryRun === 'client' && replies.some(({ generated }) => generated) ? null : worldAfter(world, replies);
  const first = replies.find(({ subject }) => subject);
  return replies.map((reply) => {
    const object = after ? reply.subject && answerFor(world, after, reply.subject) : reply.generated;
    if (!object) return reply;
    // kubectl sorts the keys of JSON only in what it gets from a server.
    const text = !after && flags.output === 'json' ? JSON.stringify(object, null, 4) : print(object);
    return { ...reply, text: reply !== first && flags.output === 'yaml' ? `---\n${text}` : text };
  });
}

export function runWriting(call: Call): Reply[] {
  const [{ format }, print] = [formatOf(call), printerFor(call)];
  const reported = call.command.run(call).map((reply) => {
    const { subject, text } = reply;
    if (!subject) return reply;
    return {
      ...reply,
      text: format === 'name' ? referenceTo(subject.resource, subject.name) : text + dryRunSuffix(call),
    };
  });
  const replies = print ? withObjects(call, reported, print) : reported;
  return call.dryRun ? replies.map(({ text }) => ({ text })) : replies;
}
