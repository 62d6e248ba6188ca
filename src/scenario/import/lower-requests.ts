import { isQuantity, toMilli } from '../../kube/quantity';
import { fieldsAt, fieldsListed } from '../../kube/schema/plain-data';
import { podSpecPath } from '../pod-patch';
import { noteOn, type ImportNote } from './notes';
import type { SourceObject } from './objects';

/** Autopilot lowers a request to its limit before the API server would refuse it. So this changes the object in place. */
export function lowerRequestsToLimits(source: SourceObject): ImportNote[] {
  const specPath = podSpecPath(source.object.kind);
  return ['containers', 'initContainers'].flatMap((list) =>
    fieldsListed(fieldsAt(source.raw, ...specPath)[list]).flatMap(({ resources }, index) =>
      ['cpu', 'memory'].flatMap((resource) => {
        const requests = fieldsAt(resources, 'requests');
        const [request, limit] = [requests[resource], fieldsAt(resources, 'limits')[resource]];
        if (!isQuantity(request) || !isQuantity(limit) || toMilli(request) <= toMilli(limit)) return [];
        requests[resource] = limit;
        const values = { resource, request: String(request), limit: String(limit) };
        const path = [...specPath, list, index, 'resources', 'requests', resource];
        return noteOn(source, { code: 'request-lowered', values }, path);
      }),
    ),
  );
}
