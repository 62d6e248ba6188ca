import { labelValue } from '../../kube/selectors';
import { fail } from '../error';
import { sortedBy } from '../object-path';
import { field, formatDescription, formatTable, joinedPairs, section, type Cell } from '../printers';
import {
  concerns,
  events,
  formatSeen,
  involvedObject,
  recentEvents,
  sourceOf,
  type EventSeries,
} from '../resources/events';
import { referenceTo, type Item, type Resource } from '../resources/resource';
import { failUsage, type Call, type Command, type Reply } from './command';
import { columnsOf, formatOf, listOf, printerFor } from './output';
import { namespaceFor, nothingFound, resolveType, search, select, type Selection } from './select';

/** More rows would slow the page. */
const MOST_ROWS = 500;
const MOST_DOCUMENTS = 50;
/** A template usually prints little of each object. */
const MOST_TEMPLATED = 5000;

/** Shows the first `most` entries, and says how many that leaves out. */
export function showSome<T>(
  { t }: Call,
  entries: readonly T[],
  show: (some: T[]) => string,
  most = MOST_ROWS,
): Reply[] {
  const text = show(entries.slice(0, most));
  return entries.length > most ? [{ text }, { text: t.kubectl.notes.truncated(entries.length - most) }] : [{ text }];
}

export const printTable = ({ flags }: Call, headers: readonly Cell[], rows: readonly Cell[][]): string =>
  formatTable(flags['no-headers'] ? rows : [headers, ...rows]);

function tableOf(call: Call, resource: Resource, items: readonly Item[], isMixed: boolean): string {
  const { flags } = call;
  const wide = flags.output === 'wide';
  const keys = flags['label-columns']?.split(',') ?? [];
  const row = (namespace: string, name: string, cells: Cell[], labels: string): Cell[] => [
    ...(flags['all-namespaces'] && resource.namespaced ? [namespace] : []),
    ...(resource === events ? [] : [name]),
    ...cells,
    ...(flags['show-labels'] ? [labels] : []),
  ];
  const keyHeaders = keys.map((key) => key.slice(key.lastIndexOf('/') + 1).toUpperCase());
  const rows = items.map((item) => {
    const cells = [...item.cells(wide), ...keys.map((key) => labelValue(item.labels, key) ?? '')];
    return row(
      item.namespace ?? '',
      (isMixed ? referenceTo(resource, item.name) : item.name) + item.nameSuffix(),
      cells,
      joinedPairs(item.labels),
    );
  });
  return printTable(call, row('NAMESPACE', 'NAME', [...resource.headers(wide), ...keyHeaders], 'LABELS'), rows);
}

function printSelection(call: Call, selection: Selection): Reply[] {
  const { 'sort-by': order } = call.flags;
  const { format, template } = formatOf(call);
  const { resources } = selection;
  // If there are too many events, keep the latest.
  const found = resources.every((resource) => resource === events)
    ? selection.items.slice(-MOST_ROWS)
    : selection.items;
  const items = order ? sortedBy(found, order) : found;
  if (items.length === 0 && (selection.names > 0 || call.flags['ignore-not-found'] || format === 'name')) return [];
  const print = printerFor(call);
  if (print) {
    const isOne = selection.names === 1 && items.length === 1;
    const show = (some: Item[]): string => print(isOne ? some[0]?.object() : listOf(some.map((item) => item.object())));
    return showSome(call, items, show, template ? MOST_TEMPLATED : MOST_DOCUMENTS);
  }
  if (format === 'custom-columns') {
    const { headers, cellsOf } = columnsOf(template, call.t);
    return showSome(call, items, (some) =>
      printTable(
        call,
        headers,
        some.map((item) => cellsOf(item.object())),
      ),
    );
  }
  if (items.length === 0) return [{ text: nothingFound(call, resources) }];
  return showSome(call, items, (some) => {
    if (format === 'name') return some.map(({ resource, name }) => referenceTo(resource, name)).join('\n');
    const shown = [...new Set(some.map(({ resource }) => resource))];
    const ofType = (resource: Resource): Item[] => some.filter((item) => item.resource === resource);
    return shown.map((resource) => tableOf(call, resource, ofType(resource), resources.length > 1)).join('\n\n');
  });
}

export const get: Command = {
  name: 'get',
  usage: 'TYPE [NAME...]',
  flags: [
    'output',
    'all-namespaces',
    'selector',
    'field-selector',
    'show-labels',
    'label-columns',
    'sort-by',
    'no-headers',
    'ignore-not-found',
  ],
  run(call) {
    const { format } = formatOf(call);
    if (call.flags['show-labels'] && format !== 'wide' && format !== '')
      fail(`error: --show-labels option cannot be used with ${format} printer`);
    const selection = search(call, call.args);
    const replies = printSelection(call, selection);
    return selection.missing.length > 0
      ? fail([...replies.map(({ text }) => text), ...selection.missing].join('\n'))
      : replies;
  },
};

function describeEvents(item: Item, recent: readonly EventSeries[], now: number): string[] {
  if (item.resource.eventless) return [];
  const rows = recent
    .filter((event) => concerns(event, item))
    .map((event) => [event.type, event.reason, formatSeen(event, now), sourceOf(event), event.message]);
  return rows.length > 0
    ? section('Events', [
        'Type\tReason\tAge\tFrom\tMessage',
        '----\t------\t----\t----\t-------',
        ...rows.map((row) => row.join('\t')),
      ])
    : field('Events', []);
}

export const describe: Command = {
  name: 'describe',
  usage: 'TYPE [NAME...]',
  flags: ['all-namespaces', 'selector'],
  run(call) {
    const { items, resources, names } = select(call, call.args);
    if (items.length === 0) return [{ text: nothingFound(call, resources) }];
    // kubectl prints fewer blank lines between objects that it matched by a name prefix.
    const gap = names > 0 && items.length > names ? '\n\n' : '\n\n\n';
    const recent = recentEvents(call.world);
    const print = (item: Item): string =>
      formatDescription([
        ...item.description(),
        ...describeEvents(item, [...recent, ...standingFailure(item, recent)], call.world.time),
      ]);
    return showSome(call, items, (some) => some.map(print).join(gap), MOST_DOCUMENTS);
  },
};

/** The log keeps FailedScheduling for only some of many identical pods, and only for an hour. A cluster repeats it. */
function standingFailure(item: Item, recent: readonly EventSeries[]): EventSeries[] {
  const failure = item.standingEvent();
  if (!failure || recent.some((event) => concerns(event, item) && event.message === failure.message)) return [];
  return [{ ...failure, firstTime: failure.time, count: 1 }];
}

function subjectTest(call: Call): (event: EventSeries) => boolean {
  if (call.flags.for === undefined) return () => true;
  const [type = '', name] = call.flags.for.split('/');
  if (!name) fail('error: --for must be in resource/name form');
  const objects = resolveType(call, type).map(({ kind }) => `${kind.toLowerCase()}/${name}`);
  return ({ object }) => objects.includes(object);
}

export const listEvents: Command = {
  name: 'events',
  usage: '[--for TYPE/NAME] [--types Warning]',
  flags: ['all-namespaces', 'for', 'types', 'no-headers'],
  run(call) {
    const { world, flags, args } = call;
    if (args.length > 0) failUsage(call);
    const types = flags.types?.toLowerCase().split(',') ?? ['normal', 'warning'];
    if (types.some((type) => type !== 'normal' && type !== 'warning'))
      fail('error: valid --types are Normal or Warning');
    const everywhere = flags['all-namespaces'];
    const rows = recentEvents(world)
      .filter(subjectTest(call))
      .map(({ namespace = 'default', ...event }) => ({ ...event, namespace }))
      .filter(
        ({ namespace, type }) => (everywhere || namespace === namespaceFor(call)) && types.includes(type.toLowerCase()),
      )
      .slice(-MOST_ROWS)
      .map((event) => {
        const { kind, name } = involvedObject(event);
        return [
          event.namespace,
          formatSeen(event, world.time),
          event.type,
          event.reason,
          `${kind}/${name}`,
          event.message,
        ];
      });
    if (rows.length === 0)
      return [{ text: everywhere ? 'No events found.' : `No events found in ${namespaceFor(call)} namespace.` }];
    const first = everywhere ? 0 : 1;
    const headers = ['NAMESPACE', 'LAST SEEN', 'TYPE', 'REASON', 'OBJECT', 'MESSAGE'].slice(first);
    return [
      {
        text: printTable(
          call,
          headers,
          rows.map((row) => row.slice(first)),
        ),
      },
    ];
  },
};
