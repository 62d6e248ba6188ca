import { podTemplateOf } from '../../kube/manifests';
import type { Container, ResourceList } from '../../kube/objects/pod';
import { allContainers } from '../../kube/requests';
import { podSpecPatch } from '../../scenario/pod-patch';
import { fail } from '../error';
import { cronJobs } from '../resources/jobs';
import { withoutEmpty } from '../resources/stored';
import { failUsage, WRITING, type Call, type Command, type Reply } from './command';
import { patchChanges, report } from './edit';
import { selectTargets } from './select';
import { ROLLING, workloadOf } from './workloads';

const TYPES = [...ROLLING, cronJobs];

/** `cpu=200m,memory=512Mi`. */
function parseResourceList(text: string): ResourceList {
  const entries = text.split(',').map((entry) => {
    const [name, quantity, extra] = entry.split('=');
    if (!name || !quantity || extra !== undefined)
      fail(`error: Invalid argument syntax ${entry}, expected <resource>=<value>`);
    return [name, quantity] as const;
  });
  return Object.fromEntries(entries);
}

/** A `*` in the pattern stands for any text. */
function matchesPattern(name: string, pattern: string): boolean {
  const [first = '', ...parts] = pattern.split('*');
  const last = parts.pop();
  if (last === undefined) return name === pattern;
  let position = first.length;
  for (const part of parts) {
    const start = name.indexOf(part, position);
    if (start < 0) return false;
    position = start + part.length;
  }
  return name.startsWith(first) && name.slice(position).endsWith(last);
}

/** Sets fields on the containers whose names match. Nothing is printed for an unchanged object. */
function setOnContainers(
  call: Call,
  args: readonly string[],
  settings: [pattern: string, fields: Partial<Container>][],
  outcome: string,
): Reply[] {
  const edit = (containers: readonly Container[] = []): Container[] =>
    settings.flatMap(([pattern, fields]) =>
      containers.filter(({ name }) => matchesPattern(name, pattern)).map(({ name }) => ({ name, ...fields })),
    );
  return selectTargets(call, args).flatMap((item) => {
    const { manifest } = workloadOf(call, item);
    const { spec } = podTemplateOf(manifest);
    const names = allContainers(spec).map(({ name }) => name);
    const unmatched = settings.find(([pattern]) => !names.some((name) => matchesPattern(name, pattern)));
    if (unmatched) fail(call.t.kubectl.errors.noContainer(unmatched[0], names));
    const edits = withoutEmpty({ containers: edit(spec.containers), initContainers: edit(spec.initContainers) });
    const changes = patchChanges(call, item, podSpecPatch(manifest.kind, edits));
    return changes.length > 0 ? report(call, item, outcome, ...changes) : [];
  });
}

export const setResources: Command = {
  name: 'set resources',
  usage: 'TYPE NAME [-c CONTAINER] --requests=cpu=200m,memory=512Mi',
  flags: ['requests', 'limits', 'containers', 'selector', 'all', ...WRITING],
  types: TYPES,
  run(call) {
    const { requests, limits, containers = '*' } = call.flags;
    if (!requests && !limits)
      failUsage(call, 'you must specify an update to requests or limits (in the form of --requests/--limits)');
    const resources = {
      ...(requests && { requests: parseResourceList(requests) }),
      ...(limits && { limits: parseResourceList(limits) }),
    };
    return setOnContainers(call, call.args, [[containers, { resources }]], 'resource requirements updated');
  },
};

export const setImage: Command = {
  name: 'set image',
  usage: 'TYPE NAME CONTAINER=IMAGE...',
  flags: ['selector', 'all', ...WRITING],
  types: TYPES,
  run(call) {
    const pairs = call.args.filter((word) => word.includes('='));
    if (pairs.length === 0) fail('error: at least one image update is required');
    const settings = pairs.map((pair): [string, Partial<Container>] => {
      const [pattern, image, extra] = pair.split('=');
      return pattern && extra === undefined ? [pattern, { image }] : fail(`error: invalid image format: ${pair}`);
    });
    const targets = call.args.filter((word) => !pairs.includes(word));
    return setOnContainers(call, targets, settings, 'image updated');
  },
};
