import { deepStrictEqual } from 'node:assert';
import { applyRecommendation } from '../../../src/engine/vpa/admission';
import type { Container, PodSpec, ResourceList } from '../../../src/kube/objects/pod';
import { parseMilli } from '../../../src/kube/quantity';
import { toAdvice, type RecordedAdvice } from './vpa-common';

interface Recorded extends RecordedAdvice {
  pod: { spec: PodSpec };
  expected: { containers: Container[] };
}

function byValue(list: ResourceList = {}): object {
  return Object.fromEntries(Object.entries(list).map(([resource, quantity]) => [resource, parseMilli(quantity)]));
}

function comparable({ name, resources }: Container): object {
  return { name, requests: byValue(resources?.requests), limits: byValue(resources?.limits) };
}

export function check(recorded: Recorded): void {
  const { containers } = applyRecommendation(recorded.pod.spec, toAdvice(recorded));
  deepStrictEqual(containers.map(comparable), recorded.expected.containers.map(comparable));
}
