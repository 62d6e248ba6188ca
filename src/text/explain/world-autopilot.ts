import type { WorldEvidence } from '../../engine/cluster/evidence';
import { GI } from '../../kube/quantity';
import type { Catalog } from '../catalog';
import type { Explanation } from '../explanation';
import { formatCpu, formatMemory } from '../format';
import { hold, note } from './parts';

const FORMATS = { cpu: formatCpu, memory: formatMemory };

const precise = (value: number): number => Number(value.toPrecision(5));

export function explainAutopilot(
  evidence: Extract<WorldEvidence, { kind: 'world.autopilot' }>,
  t: Catalog,
): Explanation {
  const { app, computeClass, spot, adjustments, billed, cpuMilli, memoryBytes } = evidence;
  const words = t.world.autopilot;
  const title = words.title(app);
  if (!billed) return { title, sentence: words.byNode(app, computeClass) };
  const ratio = [...new Set(billed.ratio)].join('–');
  const steps = adjustments.map(({ rule, container, resource, from, to }) => {
    const amounts = { from: FORMATS[resource](from), to: FORMATS[resource](to) };
    return hold(words.rules[rule]({ container, resource: words.resources[resource], ...amounts, ratio }));
  });
  const terms = [
    `${precise(cpuMilli / 1000)} vCPU × $${precise(billed.perVcpu)}`,
    `${precise(memoryBytes / GI)} GiB × $${precise(billed.perGiB)}`,
  ];
  return {
    title,
    sentence: words[steps.length > 0 ? 'adjusted' : 'unchanged'](app, formatCpu(cpuMilli), formatMemory(memoryBytes)),
    formula: words.perHour(`${terms.join(' + ')} = $${billed.perHour.toFixed(4)}`),
    steps: [
      note(words.inClass(computeClass, spot)),
      ...steps,
      ...(evidence.isThrottled ? [hold(words.throttled)] : []),
    ],
    remedies: evidence.isThrottled ? [{ text: words.raiseCpu }] : [],
  };
}

export function explainSharedMemory(title: string, pod: string, t: Catalog): Explanation {
  const words = t.world.autopilot;
  return { title, sentence: words.outOfMemory(pod), remedies: [{ text: words.raiseMemory }] };
}
