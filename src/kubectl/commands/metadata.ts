import { qualifiedName } from '../../kube/manifests';
import { labelValue } from '../../kube/selectors';
import type { Change, Changes } from '../../scenario/actions';
import { SIMULATED_ANNOTATIONS } from '../../scenario/manifest/metadata';
import { fail } from '../error';
import { RESOURCES } from '../kinds';
import { nodes } from '../resources/nodes';
import { pods } from '../resources/pods';
import type { Item } from '../resources/resource';
import { failUsage, type Call, type Command, type Reply } from './command';
import { patchChange, report } from './edit';
import { selectTargets } from './select';

type Edit = Pick<Changes['label'], 'key' | 'value' | 'remove'>;
type Verb = 'label' | 'annotate';

const isEdit = (arg: string): boolean => /[=:]|-$/.test(arg);

/** Tells `key=value`, `key:Effect` and `key-` from the arguments that name objects. */
export const splitEdits = (args: readonly string[]): { targets: string[]; edits: string[] } => ({
  targets: args.filter((arg) => !isEdit(arg)),
  edits: args.filter(isEdit),
});

function parseEdit(call: Call, text: string): Edit {
  const [key = '', ...value] = text.split('=');
  if (value.length > 0) return { key, value: value.join('=') };
  return key.endsWith('-') ? { key: key.slice(0, -1), remove: true } : failUsage(call);
}

function toChanges(call: Call, verb: Verb, item: Item, edits: readonly Edit[]): Change[] {
  if (item.resource === nodes) {
    const bodies = edits.map((edit) => ({ node: item.name, ...edit }));
    return bodies.map((body) => (verb === 'label' ? { label: body } : { annotate: body }));
  }
  if (item.resource === pods) return edits.map((edit) => ({ annotate: { pod: qualifiedName(item), ...edit } }));
  const values = Object.fromEntries(edits.map(({ key, value = null }) => [key, value]));
  return [patchChange(call, item, { metadata: { [verb === 'label' ? 'labels' : 'annotations']: values } })];
}

function editMetadata(call: Call, verb: Verb): Reply[] {
  const { targets, edits: typed } = splitEdits(call.args);
  if (typed.length === 0) failUsage(call);
  const edits = typed.map((text) => parseEdit(call, text));
  const replies = selectTargets(call, targets).map((item) => {
    const present = (key: string): string | undefined =>
      labelValue(verb === 'label' ? item.labels : item.annotations, key);
    const news = edits.filter(({ key, value }) => present(key) !== value);
    const clash = news.find(({ key, remove }) => !remove && present(key) !== undefined);
    if (clash && !call.flags.overwrite) {
      fail(`error: '${clash.key}' already has a value (${present(clash.key)}), and --overwrite is false`);
    }
    if (news.length === 0) return report(call, item, verb === 'label' ? 'not labeled' : 'annotated');
    const labeled = news.every(({ remove }) => remove) ? 'unlabeled' : 'labeled';
    return report(call, item, verb === 'label' ? labeled : 'annotated', ...toChanges(call, verb, item, news));
  });
  const dropped = edits.filter(
    ({ key, remove }) => verb === 'annotate' && !remove && !SIMULATED_ANNOTATIONS.includes(key),
  );
  return [...dropped.map(({ key }) => ({ text: call.t.kubectl.notes.annotationDropped(key) })), ...replies];
}

const COMMON = { usage: 'TYPE NAME... KEY=VALUE|KEY-', flags: ['selector', 'all', 'overwrite'] } as const;

export const label: Command = {
  ...COMMON,
  name: 'label',
  // A pod with other labels would leave its ReplicaSet, which is not simulated.
  types: RESOURCES.filter((resource) => resource !== pods),
  run: (call) => editMetadata(call, 'label'),
};

export const annotate: Command = { ...COMMON, name: 'annotate', run: (call) => editMetadata(call, 'annotate') };
