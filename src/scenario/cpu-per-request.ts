import { toSeconds, type Duration } from '../kube/duration';
import type { AppSpec } from './app-spec';

/** `5m` is five minutes as a time, and five millicores as CPU. */
export const looksLikeMillicores = (cost: unknown): cost is string =>
  typeof cost === 'string' && /^[\d.]+m$/.test(cost.trim());

/** No request takes minutes of CPU, so `5m` means 5 ms. A queue worker's item may, so there it means minutes. */
export function cpuPerRequestOf({ cpuPerRequest = 0, queue }: Pick<AppSpec, 'cpuPerRequest' | 'queue'>): Duration {
  if (!looksLikeMillicores(cpuPerRequest)) return cpuPerRequest;
  return queue ? `${toSeconds(cpuPerRequest)}s` : `${cpuPerRequest.trim()}s`;
}
