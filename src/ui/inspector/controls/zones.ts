import type { ConfigView } from '../../../engine/views/views';
import { regionOf } from '../../../gke/node-labels';
import { isZoneName, ZONES, zonesBeside } from '../../../gke/zones';
import { nearestName } from '../../../kube/schema/nearest';
import type { Catalog } from '../../../text/catalog';

/** The zones in use, and three zones of their region. */
export function zoneSuggestions(zones: string[]): string[] {
  const three = zonesBeside(zones[0] ?? '').slice(0, 3);
  return [...new Set([zones.join(', '), three.join(', ')])];
}

/**
 * Why one of the `typed` zones is invalid, or null. All zones must be in the region of `home`. A zone that is already
 * in use is always accepted, since a file may name any zone.
 */
export function zoneMistake(typed: string[], home: string, config: ConfigView, t: Catalog): string | null {
  const inUse = [config.settings, ...config.pools].flatMap(({ zones }) => zones);
  const { form } = t.controls;
  if (!inUse.includes(home) && !isZoneName(home))
    return form.unknownZone(home, nearestName(home, [...inUse, ...ZONES]));
  const isBeside = (zone: string): boolean => isZoneName(zone) && regionOf(zone) === regionOf(home);
  const stray = typed.find((zone) => !isBeside(zone) && !inUse.includes(zone));
  return stray === undefined ? null : form.zoneElsewhere(stray, zonesBeside(home));
}
