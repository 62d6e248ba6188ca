import { isScalable, namespaceOf, podTemplateOf, qualifiedName, type WorkloadManifest } from '../../kube/manifests';
import { indexByLabel } from '../../kube/label-index';
import { fieldsAt, fieldsListed, type Fields } from '../../kube/schema/plain-data';
import { podSpecPath } from '../pod-patch';
import type { Imported } from './manifests';
import { textOf, type SourceObject } from './objects';

// Finds the workloads that a workload's environment names as hosts. A value may be a secret, so only workloads leave this file.

export interface NamedService {
  /** The workloads that the Service selects. */
  workloads: WorkloadManifest[];
  /** Only a ConfigMap that also has the caller's own address names it. Such a list serves many apps, whatever each calls. */
  isFromList: boolean;
}

const LONGEST_VALUE = 4000;
/** These list hosts that are not called. */
const NOT_CALLED = /NO_?PROXY|CORS|ORIGINS?$|ALLOWED_?HOSTS/i;
/** In these, a lone word is no host even if a Service has that name. */
const NOT_A_HOST =
  /(^|[_.-])(USER(NAME)?|PASSWORD|DB|DATABASE|NAMESPACE|ENV|ROLE|TYPE|MODE|(APP|DB|DATABASE|OTEL_SERVICE)_?NAME)$/i;

/** Of a name, `host:port`, a URL, a connection string, or a list of those. */
function hostsIn(variable: string, value: unknown): string[] {
  if (typeof value !== 'string' || value.length > LONGEST_VALUE || NOT_CALLED.test(variable)) return [];
  if (NOT_A_HOST.test(variable) && /^[\w-]+$/.test(value)) return [];
  return value
    .toLowerCase()
    .split(/[\s,;]+/)
    .filter((part) => !/^(user( ?id|name)?|password|dbname|database)=/.test(part))
    .map((part) =>
      part
        .replace(/^.*?:\/\/+/, '')
        .replace(/^[^?]*@(tcp\()?/, '')
        .replace(/[/?#].*/, '')
        .replace(/^.*=/, '')
        .replace(/[:"'].*/, ''),
    );
}

/** The Services that a host may be, as cluster DNS reads it from `namespace`. A variable stands for that namespace. */
function servicesMeantBy(host: string, namespace: string): string[] {
  const labels = host.replace(/\.svc(\.cluster\.local)?\.?$/, '').split('.');
  const ofPod = /-\d+$/.test(labels[0] ?? '') ? [labels.slice(1)] : [];
  return [labels, ...ofPod].flatMap(([name, written = namespace, ...more]) =>
    name && more.length === 0 ? qualifiedName({ name, namespace: written.startsWith('$(') ? namespace : written }) : [],
  );
}

function servicesIn(objects: SourceObject[], workloads: WorkloadManifest[]): Map<string, WorkloadManifest[]> {
  const select = indexByLabel(
    workloads.map((workload) => ({
      workload,
      namespace: namespaceOf(workload),
      labels: podTemplateOf(workload).metadata?.labels ?? {},
    })),
  );
  const services = new Map<string, WorkloadManifest[]>();
  for (const { object, raw } of objects) {
    const selector = object.kind === 'Service' ? Object.entries(fieldsAt(raw, 'spec', 'selector')) : [];
    if (selector.length === 0) continue;
    const matchLabels = Object.fromEntries(selector.map(([key, value]) => [key, textOf(value) ?? '']));
    const selected = select(textOf(fieldsAt(raw, 'metadata').namespace) || 'default', { matchLabels });
    if (selected.length > 0)
      services.set(
        object.name,
        selected.map(({ workload }) => workload),
      );
  }
  return services;
}

/** By the name of each workload that serves requests. Init containers serve none, and Secrets are not read. */
export function findNamedServices(imported: Imported[], objects: SourceObject[]): Map<string, NamedService[]> {
  const raws = new Map<unknown, Fields>(objects.map((source) => [source, source.raw]));
  const servers = imported.flatMap(({ manifest, origin }) =>
    isScalable(manifest) ? [{ workload: manifest, raw: raws.get(origin) }] : [],
  );
  const services = servicesIn(
    objects,
    servers.map(({ workload }) => workload),
  );
  const configMaps = new Map(
    objects.flatMap(({ object, raw }) => (object.kind === 'ConfigMap' ? [[object.name, fieldsAt(raw, 'data')]] : [])),
  );
  const wholeConfigMaps = new Map<Fields, string[]>();

  function namedBy(workload: WorkloadManifest, raw: Fields | undefined): NamedService[] {
    const namespace = namespaceOf(workload);
    const dataOf = ({ name }: Fields): Fields =>
      configMaps.get(qualifiedName({ name: textOf(name) ?? '', namespace })) ?? {};
    const named = (variable: string, value: unknown): string[] =>
      hostsIn(variable, value).flatMap(
        (host) => servicesMeantBy(host, namespace).find((name) => services.has(name)) ?? [],
      );
    const isOwn = (service: string): boolean => services.get(service)?.includes(workload) ?? false;
    const [direct, listed] = [new Set<string>(), new Set<string>()];
    for (const container of fieldsListed(fieldsAt(raw, ...podSpecPath(workload.kind)).containers)) {
      for (const { name, value, valueFrom } of fieldsListed(container.env)) {
        const reference = fieldsAt(valueFrom, 'configMapKeyRef');
        const text = value ?? dataOf(reference)[textOf(reference.key) ?? ''];
        for (const service of named(textOf(name) ?? '', text)) direct.add(service);
      }
      for (const source of fieldsListed(container.envFrom)) {
        const data = dataOf(fieldsAt(source, 'configMapRef'));
        const found = wholeConfigMaps.get(data) ?? Object.entries(data).flatMap((entry) => named(...entry));
        wholeConfigMaps.set(data, found);
        const kept = found.some(isOwn) ? listed : direct;
        for (const service of found) kept.add(service);
      }
    }
    return [...new Set([...direct, ...listed])]
      .filter((service) => !isOwn(service))
      .map((service) => ({ workloads: services.get(service) ?? [], isFromList: !direct.has(service) }));
  }

  if (services.size === 0) return new Map();
  return new Map(servers.map(({ workload, raw }) => [qualifiedName(workload.metadata), namedBy(workload, raw)]));
}
