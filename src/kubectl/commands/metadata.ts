import { qualifiedName } from '../../kube/manifests';
import { SIMULATED_ANNOTATIONS } from '../../kube/objects/metadata';
import { labelValue } from '../../kube/selectors';
import type { Change, Changes } from '../../scenario/actions';
import { fail } from '../error';
import { RESOURCES } from '../kinds';
import { nodes } from '../resources/nodes';
import { pods } from '../resources/pods';
import type { Item } from '../resources/resource';
import { failUsage, WRITING, type Call, type Command, type Reply } from './command';
import { patchChanges, report } from './edit';
import { selectTargets } from './select';

type Edit = Pick<Changes['label'], 'key' | 'value' | 'remove'>;
type Verb = 'label' | 'annotate';

const isEdit = (arg: string): boolean => /[=:]|-$/.test(arg);

/** Separates `key=value`, `key:Effect` and `key-` from the arguments that name objects. */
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
  return patchChanges(call, item, { metadata: { [verb === 'label' ? 'labels' : 'annotations']: values } });
}

/** kubectl decides by whether the object's text got shorter. */
function labelOutcome({ flags }: Call, { labels }: Item, news: readonly Edit[]): string {
  if (news.length === 0) return 'not labeled';
  const after = { ...labels, ...Object.fromEntries(news.map(({ key, value }) => [key, value])) };
  return !flags.overwrite && JSON.stringify(after).length < JSON.stringify(labels ?? {}).length
    ? 'unlabeled'
    : 'labeled';
}

function editItem(call: Call, verb: Verb, item: Item, edits: readonly Edit[]): Reply[] {
  const present = (key: string): string | undefined =>
    labelValue(verb === 'label' ? item.labels : item.annotations, key);
  const news = edits.filter(({ key, value }) => present(key) !== value);
  const clash = news.find(({ key, remove }) => !remove && present(key) !== undefined);
  if (clash && !call.flags.overwrite) {
    const fact = `'${clash.key}' already has a value (${present(clash.key)})`;
    fail(
      verb === 'label'
        ? `error: ${fact}, and --overwrite is false`
        : `error: --overwrite is false but found the following declared annotation(s): ${fact}`,
    );
  }
  const changes = news.length > 0 ? toChanges(call, verb, item, news) : [];
  if (verb === 'annotate') return [report(call, item, 'annotated', ...changes)];
  const absent = edits.filter(({ key, remove }) => remove && present(key) === undefined);
  return [
    ...absent.map(({ key }) => ({ text: `label "${key}" not found.` })),
    report(call, item, labelOutcome(call, item, news), ...changes),
  ];
}

function editMetadata(call: Call, verb: Verb): Reply[] {
  const noun = verb === 'label' ? 'label' : 'annotation';
  const { targets, edits: typed } = splitEdits(call.args);
  if (typed.length === 0) failUsage(call, `at least one ${noun} update is required`);
  const edits = typed.map((text) => parseEdit(call, text));
  if (
    verb === 'label' &&
    edits.some(({ key, remove }) => remove && edits.some((other) => other.key === key && !other.remove))
  )
    fail('error: can not both modify and remove a label in the same command');
  const replies = selectTargets(call, targets).flatMap((item) => editItem(call, verb, item, edits));
  const dropped = edits.filter(
    ({ key, remove }) => verb === 'annotate' && !remove && !SIMULATED_ANNOTATIONS.includes(key),
  );
  return [...dropped.map(({ key }) => ({ text: call.t.kubectl.notes.annotationDropped(key) })), ...replies];
}

const COMMON = { usage: 'TYPE NAME... KEY=VALUE|KEY-', flags: ['selector', 'all', 'overwrite', ...WRITING] } as const;

export const label: Command = {
  ...COMMON,
  name: 'label',
  // A pod with other labels would leave its ReplicaSet, which is not simulated.
  types: RESOURCES.filter((resource) => resource !== pods),
  run: (call) => editMetadata(call, 'label'),
};

export const annotate: Command = { ...COMMON, name: 'annotate', run: (call) => editMetadata(call, 'annotate') };
