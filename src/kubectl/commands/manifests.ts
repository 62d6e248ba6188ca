import { load } from 'js-yaml';
import type { Workload, World } from '../../engine/cluster/world';
import { knownAppSpec } from '../../engine/controllers/lifecycle';
import { isSimulatedKind, KINDS, type Manifest } from '../../kube/kinds';
import { isWorkload, keyOfManifest, namespaceOf, podTemplateOf, qualifiedName } from '../../kube/manifests';
import { isFields, isSame, type Fields } from '../../kube/schema/plain-data';
import type { Change } from '../../scenario/actions';
import { defaultAppSpec } from '../../scenario/default-app';
import { noteAt, NOWHERE } from '../../scenario/import/notes';
import { readScenario, type ImportNote } from '../../scenario/read';
import { EMPTY_SCENARIO } from '../../scenario/scenario';
import { describeNote } from '../../text/explain/input';
import { fail } from '../error';
import { integerFlag } from '../flags';
import { resourcesNamed } from '../kinds';
import { withGroup, type Item } from '../resources/resource';
import { storedTemplate } from '../resources/stored';
import { liveTemplate } from '../resources/workloads';
import { failUsage, WRITING, type Call, type Command, type Reply } from './command';
import { checkImmutable, manifestOf, patchChanges, report } from './edit';
import { selectTargets } from './select';

/** The importer cannot see the running cluster's pools, so its notes about them would mislead. */
const isWorthPrinting = ({ severity, code }: ImportNote): boolean =>
  (severity === 'warning' || severity === 'skipped' || code === 'sidecar-injected') &&
  code !== 'no-matching-pool' &&
  code !== 'no-machine-fits';

function readInput(call: Call, input: string): { manifests: Manifest[]; notes: ImportNote[] } {
  const { world, flags, t } = call;
  const current = { ...EMPTY_SCENARIO, manifests: [...world.manifests.values()] };
  const { scenario, notes, hasScenarioDocument } = readScenario([{ name: 'STDIN', text: input }], current);
  if (hasScenarioDocument) fail(t.kubectl.errors.scenarioDocument);
  const refused = notes.filter(({ severity }) => severity === 'refused' || !scenario);
  if (!scenario || refused.length > 0) fail(refused.map((note) => `error: ${describeNote(note, t)}`).join('\n'));
  const { namespace } = flags;
  const manifests = scenario.manifests.map((manifest): Manifest => {
    const { kind, metadata } = manifest;
    if (!namespace || (isSimulatedKind(kind) && KINDS[kind].clusterWide)) return manifest;
    if ((metadata.namespace ?? namespace) === namespace) return { ...manifest, metadata: { ...metadata, namespace } };
    return fail(
      `error: the namespace from the provided object "${metadata.namespace}" does not match the namespace "${namespace}". You must pass '--namespace=${metadata.namespace}' to perform this operation.`,
    );
  });
  return { manifests, notes };
}

/** `get` spells a pod template as the API server does. Applying that again must not start a rollout. */
function withKnownTemplate<M extends Manifest>(world: World, manifest: M, workload: Workload | undefined): M {
  if (!workload || !isWorkload(manifest) || !('template' in manifest.spec)) return manifest;
  const template = podTemplateOf(workload.manifest);
  const given = storedTemplate(manifest.spec.template);
  const isKnown = isSame(given, storedTemplate(template)) || isSame(given, liveTemplate(world, workload));
  return isKnown ? { ...manifest, spec: { ...manifest.spec, template } } : manifest;
}

function applyManifest(call: Call, given: Manifest): Reply[] {
  const { world, t } = call;
  const { kind, metadata } = given;
  const workload = isWorkload(given) ? world.workloads.get(qualifiedName(metadata)) : undefined;
  if (workload && !workload.system && workload.manifest.kind !== kind)
    fail(t.kubectl.errors.nameTaken(workload.app, workload.manifest.kind));
  const manifest = withKnownTemplate(world, given, workload);
  const before = world.manifests.get(keyOfManifest(manifest));
  checkImmutable(before, manifest);
  // The same manifest still has an effect if its workload has been scaled since.
  const resetsReplicas =
    'spec' in manifest && 'replicas' in manifest.spec && manifest.spec.replicas !== workload?.replicas;
  const isUnchanged = isSame(before ?? null, manifest) && !resetsReplicas && kind !== 'Pod';
  return resourcesNamed(kind).map((resource) => {
    const item = { resource, name: metadata.name, namespace: resource.namespaced ? namespaceOf(manifest) : undefined };
    return isUnchanged
      ? report(call, item, 'unchanged')
      : report(call, item, before ? 'configured' : 'created', { apply: manifest });
  });
}

/** The usage that a new app will run with, which is our own guess. */
function assumptionsFor({ world, t }: Call, manifests: Manifest[]): string[] {
  return manifests
    .filter(isWorkload)
    .filter((manifest) => !knownAppSpec(world, manifest))
    .map((manifest) => {
      const values = { app: qualifiedName(manifest.metadata), spec: defaultAppSpec(manifest) };
      return describeNote(noteAt(NOWHERE, { code: 'assumed-app', values }), t);
    });
}

/** Applies the objects of a YAML text, after any warnings about them. */
export function applyText(call: Call, input: string): Reply[] {
  const { manifests, notes } = readInput(call, input);
  const warnings = notes.filter(isWorthPrinting).map((note) => describeNote(note, call.t));
  const assumptions = call.dryRun ? [] : assumptionsFor(call, manifests);
  return [
    ...[...warnings, ...assumptions].map((text) => ({ text: `Warning: ${text}` })),
    ...manifests.flatMap((manifest) => applyManifest(call, manifest)),
  ];
}

export const apply: Command = {
  name: 'apply',
  usage: '-f - <<EOF',
  flags: ['filename', ...WRITING],
  run(call) {
    const { flags, input, t } = call;
    return applyText(call, flags.filename === '-' && input !== null ? input : fail(t.kubectl.errors.noFiles));
  },
};

function parsePatch(text: string): Fields {
  let value: unknown;
  try {
    // Aliases have no use in a patch, and could be made to refer to themselves.
    value = load(text, { maxAliases: 0 });
  } catch {
    value = null;
  }
  return isFields(value) ? value : fail(`error: unable to parse "${text}"`);
}

export const patch: Command = {
  name: 'patch',
  usage: `TYPE NAME -p '{"spec":{...}}'`,
  flags: ['patch', 'type', ...WRITING],
  run(call) {
    const {
      patch: text = failUsage(call, 'must specify --patch or --patch-file containing the contents of the patch'),
      type = 'strategic',
    } = call.flags;
    if (type === 'json') fail(call.t.kubectl.errors.jsonPatch);
    if (type !== 'strategic' && type !== 'merge')
      fail(`error: --type must be one of [json merge strategic], not "${type}"`);
    const fields = parsePatch(text);
    return selectTargets(call, call.args).map((item) => {
      const changes = patchChanges(call, item, fields);
      return report(call, item, changes.length > 0 ? 'patched' : 'patched (no change)', ...changes);
    });
  },
};

function deletion(call: Call, item: Item): Change {
  const { kind } = item.resource;
  const name = qualifiedName(item);
  if (kind === 'Pod' && call.flags.force) return { killPod: { pod: name } };
  const needsNoManifest = kind === 'Node' || kind === 'Pod' || kind === 'PersistentVolumeClaim';
  return { delete: { kind: needsNoManifest ? kind : manifestOf(call, item).kind, name } };
}

const FORCE_WARNING =
  'Warning: Immediate deletion does not wait for confirmation that the running resource has been terminated. The resource may continue to run on the cluster indefinitely.';

export const remove: Command = {
  name: 'delete',
  usage: 'TYPE NAME...',
  flags: ['selector', 'field-selector', 'all', 'force', 'grace-period', 'ignore-not-found', ...WRITING],
  run(call) {
    const { force, 'ignore-not-found': isQuiet } = call.flags;
    if (![undefined, 'name'].includes(call.flags.output))
      fail(`error: unexpected -o output mode: ${call.flags.output}. We only support '-o name'`);
    // A pod stops within its own grace period, or at once.
    const grace = integerFlag(call.flags, 'grace-period');
    if (grace !== undefined && !(grace === 0 && force))
      fail(call.t.kubectl.errors.usage('kubectl delete TYPE NAME --force --grace-period=0'));
    const replies = selectTargets(call, call.args).map((item) => {
      const { resource, name, namespace } = item;
      const place = namespace === undefined ? '' : ` from ${namespace} namespace`;
      const text = `${withGroup(resource.kind.toLowerCase(), resource)} "${name}" ${force ? 'force ' : ''}deleted${place}`;
      return { text, subject: item, changes: [deletion(call, item)] };
    });
    if (replies.length === 0) return isQuiet ? [] : [{ text: 'No resources found' }];
    return force ? [{ text: FORCE_WARNING }, ...replies] : replies;
  },
};
