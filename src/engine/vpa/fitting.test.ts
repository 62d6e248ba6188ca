import { expect, test } from 'vitest';
import { parseLimitRanges, parseVpa } from './config';
import { fitRecommendation } from './fitting';

// Pod LimitRanges over several containers, where 1.7.1 differs from the recorded 1.2.2.

function fitCpu(range, containers: { request: number; limit: number; target?: number }[]) {
  const sizes = containers.map(({ request, limit }, index) => ({
    name: `c${index}`,
    requests: { cpu: request },
    limits: { cpu: limit },
  }));
  const recommendation = containers.flatMap(({ target }, index) =>
    target ? [{ containerName: `c${index}`, target: { cpu: target }, lowerBound: {}, upperBound: {} }] : [],
  );
  const limitRanges = parseLimitRanges([{ type: 'Pod', ...range }]);
  return fitRecommendation(sizes, { config: parseVpa({}), recommendation, limitRanges }).map(
    ({ target }) => target.cpu,
  );
}

test.each([
  {
    name: 'CPU is rounded up to reach a minimum',
    range: { min: { cpu: '200m' } },
    containers: [
      { request: 100, limit: 100, target: 40 },
      { request: 100, limit: 100, target: 13 },
    ],
    targets: [151, 50],
  },
  {
    name: "each container's own ratio counts towards a maximum",
    range: { max: { cpu: '1' } },
    containers: [
      { request: 100, limit: 400, target: 400 },
      { request: 100, limit: 100, target: 400 },
    ],
    targets: [200, 200],
  },
  {
    name: 'a container without a recommendation takes part with its request',
    range: { max: { cpu: '500m' } },
    containers: [
      { request: 100, limit: 100, target: 800 },
      { request: 200, limit: 200 },
    ],
    targets: [400, 100],
  },
])('$name', ({ range, containers, targets }) => {
  expect(fitCpu(range, containers)).toEqual(targets);
});

test('LimitRange items combine to the highest minimum, the lowest maximum and the last default', () => {
  const { container } = parseLimitRanges([
    { type: 'Container', min: { cpu: '50m' }, max: { cpu: '1' }, default: { cpu: '900m' } },
    { type: 'Container', min: { cpu: '20m' }, max: { cpu: '2' }, default: { cpu: '300m' } },
  ]);
  expect(container).toEqual({ min: { cpu: 50 }, max: { cpu: 1000 }, defaultLimit: { cpu: 300 } });
});
