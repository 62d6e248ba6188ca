import { matchesSelector } from '../../kube/selectors';
import { DEFAULT_NAMESPACE } from '../../kube/well-known';
import { nearestName } from '../../scenario/nearest';
import { fieldsAt } from '../../scenario/plain-data';
import { fail } from '../error';
import { namesOf, RESOURCES, resourcesNamed, usualName } from '../kinds';
import { parseLabelQuery } from '../label-query';
import { withGroup, type Item, type Resource } from '../resources/resource';
import { failUsage, type Call } from './command';

// Finds the objects that a command's arguments and flags stand for.

export const namespaceFor = ({ flags }: Call): string => flags.namespace || DEFAULT_NAMESPACE;

export function resolveType({ t, command }: Call, type: string): Resource[] {
  const resources = resourcesNamed(type);
  if (resources.length === 0) {
    const hint = t.kubectl.errors.knownTypes(RESOURCES.map(usualName), nearestName(type, RESOURCES.flatMap(namesOf)));
    fail(`error: the server doesn't have a resource type "${type}"\n${hint}`);
  }
  const { types = RESOURCES } = command;
  const stranger = resources.find((resource) => !types.includes(resource));
  return stranger ? fail(t.kubectl.errors.wrongType(command.name, stranger.plural, types.map(usualName))) : resources;
}

/** The value at a path such as `.spec.nodeName`, if it is text, a number or a boolean. */
export function valueAt(item: Item, path: string): string | number {
  const keys = path.replace(/^\{?\.?|\}$/g, '').split('.');
  const value = fieldsAt(item.object(), ...keys.slice(0, -1))[keys.at(-1) ?? ''];
  if (typeof value === 'string' || typeof value === 'number') return value;
  return typeof value === 'boolean' ? String(value) : '';
}

function parseFieldQuery(query: string): ((item: Item) => boolean)[] {
  return query
    .split(',')
    .filter(Boolean)
    .map((term) => {
      const [, path, operator, value] = /^([\w.]+)(!=|==?)(.*)$/.exec(term) ?? [];
      if (path === undefined) fail(`error: invalid selector: '${query}'; can't understand '${term}'`);
      return (item) => (String(valueAt(item, path)) === value) === (operator !== '!=');
    });
}

function listMatching(call: Call, resource: Resource): Item[] {
  const { flags } = call;
  const selector = parseLabelQuery(flags.selector ?? '');
  const fieldTests = parseFieldQuery(flags['field-selector'] ?? '');
  const anyNamespace = !resource.namespaced || flags['all-namespaces'];
  return resource
    .list(call.world)
    .filter(
      (item) =>
        (anyNamespace || item.namespace === namespaceFor(call)) &&
        matchesSelector(selector, item.labels ?? {}) &&
        fieldTests.every((test) => test(item)),
    );
}

export const notFound = (resource: Resource, name: string): string =>
  `Error from server (NotFound): ${withGroup(resource.plural, resource)} "${name}" not found`;

function findNamed(call: Call, resource: Resource, names: readonly string[]): Item[] {
  if (call.flags.selector) fail('error: name cannot be provided when a selector is specified');
  const items = listMatching(call, resource);
  return [...new Set(names)].flatMap((name) => {
    const exact = items.filter((item) => item.name === name);
    // Only describe takes the beginning of a name.
    const found =
      exact.length === 0 && call.command.name === 'describe'
        ? items.filter((item) => item.name.startsWith(name))
        : exact;
    return found.length > 0 || call.flags['ignore-not-found'] ? found : fail(notFound(resource, name));
  });
}

export interface Selection {
  items: Item[];
  resources: Resource[];
  /** How many names were typed. */
  names: number;
}

/** From `TYPE[,TYPE] [NAME...]` or `TYPE/NAME...`. */
export function select(call: Call, args: readonly string[]): Selection {
  const [types, ...names] = args;
  if (types === undefined) return failUsage(call);
  if (args.some((arg) => arg.includes('/'))) {
    const targets = [...new Set(args)].flatMap((arg) => {
      const [type = '', name, extra] = arg.split('/');
      if (!name || extra !== undefined) return failUsage(call);
      return resolveType(call, type).map((resource) => ({ resource, name }));
    });
    const items = targets.flatMap(({ resource, name }) => findNamed(call, resource, [name]));
    return { items, resources: [...new Set(targets.map(({ resource }) => resource))], names: args.length };
  }
  const resources = [...new Set(types.split(',').flatMap((type) => resolveType(call, type)))];
  const items = resources.flatMap((resource) =>
    names.length > 0 ? findNamed(call, resource, names) : listMatching(call, resource),
  );
  return { items, resources, names: names.length };
}

export function nothingFound(call: Call, resources: readonly Resource[]): string {
  const everywhere = call.flags['all-namespaces'] || resources.every(({ namespaced }) => !namespaced);
  return everywhere ? 'No resources found' : `No resources found in ${namespaceFor(call)} namespace.`;
}

/** As `select`, for a command that changes things: it takes all of a type only if told to. */
export function selectTargets(call: Call, args: readonly string[]): Item[] {
  const { flags, command } = call;
  const isBare = command.takesNodes && !args.some((arg) => arg.includes('/'));
  const { items, resources, names } = select(call, isBare ? ['nodes', ...args] : args);
  if (names > 0) return items;
  if (!flags.all && !flags.selector && !flags['field-selector']) failUsage(call);
  return items.length > 0 ? items : fail(nothingFound(call, resources));
}
