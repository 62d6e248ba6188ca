import { fail } from './error';
import { valueAt } from './object-path';
import type { Item, Resource } from './resources/resource';

/** The API server selects on a few fields only. Each is given with the value that it has when absent. */
const SELECTABLE: Partial<Record<Resource['kind'], Record<string, string>>> = {
  Node: { 'spec.unschedulable': 'false' },
  Pod: {
    'spec.nodeName': '',
    'spec.restartPolicy': 'Always',
    'spec.schedulerName': 'default-scheduler',
    'spec.serviceAccountName': 'default',
    'spec.hostNetwork': 'false',
    'status.phase': '',
    'status.podIP': '',
    'status.nominatedNodeName': '',
  },
  Job: { 'status.successful': '0' },
  Event: {
    ...Object.fromEntries(
      ['apiVersion', 'kind', 'name', 'namespace', 'uid'].map((key) => [`involvedObject.${key}`, '']),
    ),
    reason: '',
    source: '',
    type: '',
  },
};

/** The fields that are selected under another name than they have in the object. */
const PATHS = new Map([
  ['status.successful', 'status.succeeded'],
  ['source', 'source.component'],
]);

function refuseField({ apiVersion, kind, plural }: Resource, name: string, labels: string, query: string): never {
  const type = `${apiVersion.includes('/') ? '' : '/'}${apiVersion}, Resource=${plural}`;
  const reason = SELECTABLE[kind]
    ? `field label not supported: ${name}`
    : `"${name}" is not a known field selector: only "metadata.name", "metadata.namespace"`;
  return fail(
    `Error from server (BadRequest): Unable to find "${type}" that match label selector "${labels}", field selector "${query}": ${reason}`,
  );
}

/** The argument of `--field-selector`, as a test for each term. An error quotes `labels`, the argument of `-l`. */
export function parseFieldQuery(resource: Resource, query: string, labels: string): ((item: Item) => boolean)[] {
  const fields = new Map(
    Object.entries({ 'metadata.name': '', 'metadata.namespace': '', ...SELECTABLE[resource.kind] }),
  );
  return query
    .split(',')
    .filter(Boolean)
    .map((term) => {
      const [, name, operator, value] = /^([\w.]+)(!=|==?)(.*)$/.exec(term) ?? [];
      if (name === undefined) fail(`error: invalid selector: '${query}'; can't understand '${term}'`);
      const absent = fields.get(name) ?? refuseField(resource, name, labels, query);
      return (item) => (String(valueAt(item, PATHS.get(name) ?? name) ?? absent) === value) === (operator !== '!=');
    });
}
