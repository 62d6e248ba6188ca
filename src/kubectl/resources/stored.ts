import { handlerOf, type Probe } from '../../kube/objects/lifecycle';
import type { Container, PodSpec, PodTemplate, ResourceList, ResourceRequirements } from '../../kube/objects/pod';
import { formatMilli, parseMilli, type Quantity } from '../../kube/quantity';

// Parts of a manifest as the API server would hold them.

/** With binary suffixes if `model` has one. */
export const formatLike = (milli: number | bigint, model: Quantity = ''): string =>
  formatMilli(milli, String(model).endsWith('i') ? 'binary' : 'decimal');

/** `0.5` becomes `500m`, and `1024Mi` becomes `1Gi`. */
export function storedQuantity(quantity: Quantity): string {
  const text = String(quantity);
  const milli = parseMilli(text);
  // An exponent is kept, and so is anything finer than the thousandths that are read here.
  if (milli === null || /\d[eE][+-]?\d|[nu]$/.test(text)) return text;
  return formatLike(milli, text);
}

export const storedList = (list: ResourceList = {}): Record<string, string> =>
  Object.fromEntries(Object.entries(list).map(([name, quantity]) => [name, storedQuantity(quantity)]));

/** The API server leaves out empty maps and lists, and most counts that are zero. */
export const withoutEmpty = <T extends object>(fields: T): Partial<T> =>
  Object.fromEntries(
    Object.entries(fields).filter(([, value]) =>
      typeof value === 'object' && value ? Object.keys(value).length : value,
    ),
  ) as Partial<T>;

const storedResources = ({ limits, requests }: ResourceRequirements = {}): ResourceRequirements =>
  withoutEmpty({ limits: storedList(limits), requests: storedList(requests) });

// No object is valid without these, and the importer does not keep them.
const STAND_IN_HANDLERS = { httpGet: { path: '/', port: 80 }, tcpSocket: { port: 80 }, exec: { command: ['true'] } };
const STAND_IN_HOST_PATH = { path: '/not-simulated' };

export const imageOf = ({ name, image }: Container): string => image ?? name;

const storedProbe = (probe: Probe): Probe => ({
  [handlerOf(probe)]: STAND_IN_HANDLERS[handlerOf(probe)],
  ...withoutEmpty(probe),
});

function storedContainer(container: Container): Container {
  const { resources, readinessProbe, startupProbe, livenessProbe } = container;
  return {
    ...container,
    image: imageOf(container),
    resources: storedResources(resources),
    ...(readinessProbe && { readinessProbe: storedProbe(readinessProbe) }),
    ...(livenessProbe && { livenessProbe: storedProbe(livenessProbe) }),
    ...(startupProbe && { startupProbe: storedProbe(startupProbe) }),
  };
}

export function storedPodSpec(spec: PodSpec): PodSpec {
  const { containers, initContainers, resources, volumes } = spec;
  return {
    ...withoutEmpty(spec),
    ...(spec.terminationGracePeriodSeconds === 0 && { terminationGracePeriodSeconds: 0 }),
    containers: containers.map(storedContainer),
    ...withoutEmpty({
      initContainers: initContainers?.map(storedContainer),
      resources: storedResources(resources),
      volumes: volumes?.map((volume) => (volume.hostPath ? { ...volume, hostPath: STAND_IN_HOST_PATH } : volume)),
    }),
  };
}

export const storedTemplate = ({ metadata = {}, spec }: PodTemplate): PodTemplate => ({
  metadata: withoutEmpty(metadata),
  spec: storedPodSpec(spec),
});
