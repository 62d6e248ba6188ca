import { nearestName } from '../../kube/schema/nearest';
import { matchesSelector } from '../../kube/selectors';
import { DEFAULT_NAMESPACE } from '../../kube/well-known';
import { fail } from '../error';
import { parseFieldQuery } from '../field-query';
import { namesOf, RESOURCES, resourcesNamed, usualName } from '../kinds';
import { parseLabelQuery } from '../label-query';
import { withGroup, type Item, type Resource } from '../resources/resource';
import { failUsage, type Call } from './command';

// Finds the objects that a command's arguments and flags select.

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

function listMatching(call: Call, resource: Resource): Item[] {
  const { flags } = call;
  const selector = parseLabelQuery(flags.selector ?? '');
  const fieldTests = parseFieldQuery(resource, flags['field-selector'] ?? '', flags.selector ?? '');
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

export interface Selection {
  items: Item[];
  resources: Resource[];
  /** How many names were typed. */
  names: number;
  /** An error for each name that was not found. */
  missing: string[];
}

function findNamed(call: Call, resource: Resource, names: readonly string[]): Pick<Selection, 'items' | 'missing'> {
  const { flags, command } = call;
  if (flags.selector) fail('error: name cannot be provided when a selector is specified');
  if (flags['all-namespaces'] && resource.namespaced)
    fail('error: a resource cannot be retrieved by name across all namespaces');
  const all = listMatching(call, resource);
  const matches = [...new Set(names)].map((name) => {
    const exact = all.filter((item) => item.name === name);
    // Only describe accepts a name prefix.
    const takesPrefix = exact.length === 0 && command.name === 'describe';
    return { name, found: takesPrefix ? all.filter((item) => item.name.startsWith(name)) : exact };
  });
  const absent = flags['ignore-not-found'] ? [] : matches.filter(({ found }) => found.length === 0);
  return { items: matches.flatMap(({ found }) => found), missing: absent.map(({ name }) => notFound(resource, name)) };
}

function parseReference(call: Call, arg: string): { resource: Resource; names: string[] }[] {
  const [type, name, extra] = arg.split('/');
  if (name === undefined) {
    fail(
      "error: there is no need to specify a resource type as a separate argument when passing arguments in resource/name form (e.g. 'kubectl get resource/<resource_name>' instead of 'kubectl get resource resource/<resource_name>'",
    );
  }
  if (extra !== undefined) failUsage(call, 'arguments in resource/name form may not have more than one slash');
  if (!type || !name) failUsage(call, 'arguments in resource/name form must have a single resource and name');
  return resolveType(call, type).map((resource) => ({ resource, names: [name] }));
}

/** From `TYPE[,TYPE] [NAME...]` or `TYPE/NAME...`. */
export function search(call: Call, args: readonly string[]): Selection {
  const [types, ...names] = args;
  if (types === undefined) return failUsage(call);
  const areReferences = args.some((arg) => arg.includes('/'));
  const targets = areReferences
    ? [...new Set(args)].flatMap((arg) => parseReference(call, arg))
    : [...new Set(types.split(',').flatMap((type) => resolveType(call, type)))].map((resource) => ({
        resource,
        names,
      }));
  const results = targets.map(({ resource, names: wanted }) =>
    wanted.length > 0 ? findNamed(call, resource, wanted) : { items: listMatching(call, resource), missing: [] },
  );
  return {
    items: results.flatMap(({ items }) => items),
    missing: results.flatMap(({ missing }) => missing),
    resources: [...new Set(targets.map(({ resource }) => resource))],
    names: areReferences ? args.length : names.length,
  };
}

/** As `search`, but every name must be found. */
export function select(call: Call, args: readonly string[]): Selection {
  const selection = search(call, args);
  return selection.missing.length > 0 ? fail(selection.missing.join('\n')) : selection;
}

export function nothingFound(call: Call, resources: readonly Resource[]): string {
  const everywhere = call.flags['all-namespaces'] || resources.every(({ namespaced }) => !namespaced);
  return everywhere ? 'No resources found' : `No resources found in ${namespaceFor(call)} namespace.`;
}

/** As `select`, for a command that makes changes: selecting every object of a type must be explicit. */
export function selectTargets(call: Call, args: readonly string[]): Item[] {
  const { flags, command } = call;
  const isBare = command.takesNodes && !args.some((arg) => arg.includes('/'));
  if (command.takesNodes && args.length > 0 && flags.selector)
    fail('error: cannot specify both a node name and a --selector option');
  const { items, names } = select(call, isBare ? ['nodes', ...args] : args);
  if (names > 0 || flags.all || flags.selector || flags['field-selector']) return items;
  return failUsage(call, command.takesNodes ? undefined : 'resource(s) were provided, but no name was specified');
}
