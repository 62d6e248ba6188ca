import type { Container, PodSpec } from '../../kube/objects/pod';
import type { LimitRangeItem } from '../../kube/objects/policies';
import { formatMilli, toMilli } from '../../kube/quantity';
import { allContainers, amountOf, formatAmount, podAmount, toAmount, type Side } from '../../kube/requests';
import type { CreationRefusal } from '../cluster/evidence';
import type { PodShape } from '../cluster/placement';
import type { World } from '../cluster/world';
import { limitRangeItems } from './pod-defaults';

// The API server's checks of a new pod against the namespace's LimitRanges, with its messages.

/** As the API server lists errors: each once, and in brackets if there are several. */
function listErrors(errors: string[]): string {
  const distinct = [...new Set(errors)];
  const list = distinct.join(', ');
  return distinct.length > 1 ? `[${list}]` : list;
}

/** A template is valid by itself, so only a default limit can be below its request. */
function checkDefaultLimits(spec: PodSpec): CreationRefusal | null {
  const faults = (['containers', 'initContainers'] as const).flatMap((list) =>
    (spec[list] ?? []).flatMap((container, index) =>
      Object.keys(container.resources?.limits ?? {}).flatMap((resource) => {
        const [request = 0, limit = 0] = (['requests', 'limits'] as const).map((side) =>
          amountOf(container, side, resource),
        );
        if (request <= limit) return [];
        const rule = `must be less than or equal to ${resource} limit of ${formatAmount(resource, limit)}`;
        const error = `spec.${list}[${index}].resources.requests: Invalid value: "${formatAmount(resource, request)}": ${rule}`;
        return { container: container.name, resource, error };
      }),
    ),
  );
  if (!faults[0]) return null;
  const { container, resource } = faults[0];
  return { cause: 'defaultLimit', container, resource, detail: listErrors(faults.map(({ error }) => error)) };
}

type LimitRangeRefusal = Extract<CreationRefusal, { limitRange: string }>;

/** The amount for one container or the whole pod. Undefined if it is not set. */
type Amounts = (side: Side, resource: string) => number | undefined;

function boundedBy({ type }: LimitRangeItem, spec: PodSpec): Amounts[] {
  const containers = allContainers(spec);
  const ofContainer =
    (container: Container): Amounts =>
    (side, resource) =>
      amountOf(container, side, resource);
  const ofPod: Amounts = (side, resource) =>
    containers.some((each) => amountOf(each, side, resource) !== undefined)
      ? podAmount(spec, side, resource)
      : undefined;
  return type === 'Container' ? containers.map(ofContainer) : type === 'Pod' ? [ofPod] : [];
}

/** The end of the message, if the bound is broken. A minimum needs a request, and a maximum a limit. */
function breachOf(amounts: Amounts, bound: 'min' | 'max', resource: string, allowed: number): string | null {
  const sides: Side[] = bound === 'min' ? ['requests', 'limits'] : ['limits', 'requests'];
  for (const side of sides) {
    const [amount, word] = [amounts(side, resource), side.slice(0, -1)];
    if (amount === undefined && side === sides[0]) return `.  No ${word} is specified`;
    if (amount !== undefined && (bound === 'min' ? amount < allowed : amount > allowed))
      return `, but ${word} is ${formatAmount(resource, amount)}`;
  }
  return null;
}

type NamedItem = LimitRangeItem & { name: string };

function brokenBounds(item: NamedItem, amounts: Amounts): LimitRangeRefusal[] {
  return (['min', 'max'] as const).flatMap((bound) =>
    Object.entries(item[bound] ?? {}).flatMap(([resource, quantity]) => {
      const allowed = toAmount(resource, quantity);
      const breach = breachOf(amounts, bound, resource, allowed);
      if (breach === null) return [];
      const detail = `${bound}imum ${resource} usage per ${item.type} is ${formatAmount(resource, allowed)}${breach}`;
      const isUnset = amounts(bound === 'min' ? 'requests' : 'limits', resource) === undefined;
      return { cause: isUnset ? 'limitRangeNeedsValue' : 'limitRange', limitRange: item.name, resource, bound, detail };
    }),
  );
}

function brokenRatios({ name, type, maxLimitRequestRatio = {} }: NamedItem, amounts: Amounts): LimitRangeRefusal[] {
  return Object.entries(maxLimitRequestRatio).flatMap(([resource, quantity]) => {
    const [request = 0, limit = 0, milli] = [
      amounts('requests', resource),
      amounts('limits', resource),
      toMilli(quantity),
    ];
    const unset = request === 0 ? 'request' : limit === 0 ? 'limit' : null;
    if (!unset && (limit / request) * 1000 <= milli) return [];
    const breach = unset
      ? `no ${unset} is specified or ${unset} is 0`
      : `provided ratio is ${(limit / request).toFixed(6)}`;
    const detail = `${resource} max limit to request ratio per ${type} is ${formatMilli(milli)}, but ${breach}`;
    return { cause: 'limitRatio', limitRange: name, resource, ratio: milli / 1000, detail };
  });
}

const breachesOf = (item: NamedItem, spec: PodSpec): LimitRangeRefusal[] =>
  boundedBy(item, spec).flatMap((amounts) => [...brokenBounds(item, amounts), ...brokenRatios(item, amounts)]);

export function checkLimitRanges(world: World, { spec, namespace }: PodShape): CreationRefusal | null {
  const items = limitRangeItems(world, namespace);
  if (items.length === 0) return null;
  const invalid = checkDefaultLimits(spec);
  if (invalid) return invalid;
  const breaches = items.flatMap((item) => breachesOf(item, spec));
  const [first] = breaches;
  if (!first) return null;
  const details = breaches.filter(({ limitRange }) => limitRange === first.limitRange).map(({ detail }) => detail);
  return { ...first, detail: listErrors(details) };
}
