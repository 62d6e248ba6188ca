import { countField, labelsField, nameField, positiveField, shortNameField, switchField } from '../schema/fields';
import { nodeCountField, replicasField, taintField, textField } from '../schema/fields';
import { IGNORED, ignored, unsimulated } from '../schema/prune';
import { broken, REQUIRED } from '../schema/problem';
import { atLeastOne, atMostOne, exactlyOne, ruled, type Report } from '../schema/rules';
import { z } from '../schema/zod';
import { clusterWideMetadataField } from './metadata';
import { resourceListField } from './pod';

const MOST_RULES_PER_SCORE = 3;

const percentField = z.int().min(0).max(100);
const enabledField = z.strictObject({ enabled: switchField.optional() });
const minimumField = z.strictObject({ targetNodeCount: nodeCountField.optional() });
const nodeMarks = { nodeLabels: labelsField, taints: z.array(taintField) };

const locationField = z
  .strictObject({
    zones: z.array(shortNameField).min(1),
    locationPolicy: z.enum(['ANY', 'BALANCED']),
    ...unsimulated('zoneTypes'),
  })
  .partial();

const priorityFields = z
  .strictObject({
    machineFamily: textField,
    machineType: textField,
    podFamily: z.enum(['general-purpose', 'general-purpose-arm']),
    minCores: countField,
    minMemoryGb: countField,
    spot: switchField,
    gpu: z.strictObject({
      type: textField,
      count: positiveField,
      ...ignored('driverVersion'),
      ...unsimulated('gpuSharing topology'),
    }),
    maxPodsPerNode: z.int().min(8).max(256),
    nodepools: z.array(shortNameField).min(1),
    location: locationField,
    storage: z
      .object({
        bootDiskType: z.enum(['pd-balanced', 'pd-standard', 'pd-ssd', 'hyperdisk-balanced']).optional(),
        bootDiskSize: z.int().min(10).max(65_536).optional(),
        ...unsimulated('localSSDCount', 0),
      })
      .catchall(IGNORED),
    priorityScore: z.int().min(1).max(1000),
    minimumCapacity: minimumField,
    ...nodeMarks,
    ...unsimulated('allocationStrategy', 'lowest-cost'),
    ...unsimulated('flexStart', { enabled: false }),
    ...unsimulated('tpu reservations placement minCpuPlatform maxRunDurationSeconds'),
    ...unsimulated('capacityCheckWaitTimeSeconds'),
    ...ignored('nodeSystemConfig acceleratorNetworkProfile enableNestedVirtualization gpuDirect instanceMetadata'),
  })
  .partial();

/** One entry of a class's `priorities`. */
export type Priority = z.infer<typeof priorityFields>;

const namesItsMachine = ({ machineType, gpu }: Priority): boolean => (machineType ?? gpu) !== undefined;

const priorityField = ruled(priorityFields, (rule, report) => {
  for (const other of ['machineFamily', 'minCores', 'minMemoryGb'] as const)
    atMostOne(rule, ['machineType', other], report);
  for (const other of ['machineFamily', 'machineType', 'gpu'] as const) atMostOne(rule, ['podFamily', other], report);
  for (const other of Object.keys(rule) as (keyof Priority)[]) {
    if (other !== 'nodepools' && other !== 'priorityScore') atMostOne(rule, ['nodepools', other], report);
  }
  if (rule.minimumCapacity && !namesItsMachine(rule)) atLeastOne(rule, ['machineType', 'gpu'], report);
});

function checkScores(priorities: readonly Priority[], report: Report): void {
  if (priorities.every(({ priorityScore }) => priorityScore === undefined)) return;
  const counts = new Map<number, number>();
  for (const [index, { priorityScore }] of priorities.entries()) {
    const path = ['priorities', index, 'priorityScore'];
    if (priorityScore === undefined) return report(REQUIRED, ...path);
    const count = (counts.get(priorityScore) ?? 0) + 1;
    counts.set(priorityScore, count);
    if (count > MOST_RULES_PER_SCORE) report(broken('threePerScore'), ...path);
  }
}

type NodeMarks = Pick<Priority, 'nodeLabels' | 'taints'>;

function checkMarks(
  priorities: readonly Priority[],
  { nodeLabels = {}, taints = [] }: NodeMarks,
  report: Report,
): void {
  for (const [index, rule] of priorities.entries()) {
    for (const key of Object.keys(rule.nodeLabels ?? {}))
      if (Object.hasOwn(nodeLabels, key)) report(broken('alsoInPoolConfig'), 'priorities', index, 'nodeLabels', key);
    for (const [place, { key }] of (rule.taints ?? []).entries())
      if (taints.some((each) => each.key === key))
        report(broken('alsoInPoolConfig'), 'priorities', index, 'taints', place);
  }
}

const computeClassSpec = ruled(
  z
    .strictObject({
      priorities: z.array(priorityField).max(1000),
      priorityDefaults: z.object({ location: locationField.optional() }).catchall(IGNORED),
      nodePoolAutoCreation: enabledField,
      whenUnsatisfiable: z.enum(['DoNotScaleUp', 'ScaleUpAnyway']),
      activeMigration: z.strictObject({
        optimizeRulePriority: switchField.optional(),
        ...unsimulated('ensureAllDaemonSetPodsRunning', false),
      }),
      autoscalingPolicy: z
        .strictObject({
          consolidationDelayMinutes: z.int().min(1).max(1440),
          consolidationThreshold: percentField,
          gpuConsolidationThreshold: percentField,
        })
        .partial(),
      nodePoolConfig: z.object(nodeMarks).partial().catchall(IGNORED),
      minimumCapacity: minimumField,
      autopilot: enabledField,
      ...unsimulated('allocationStrategyDefaults'),
      ...ignored('description nodePoolGroup'),
    })
    .partial(),
  ({ priorities = [], minimumCapacity, autopilot, nodePoolAutoCreation, nodePoolConfig = {} }, report) => {
    if (autopilot?.enabled) {
      const manual = priorities.findIndex(({ nodepools }) => nodepools);
      if (manual >= 0) report(broken('autopilotClass'), 'priorities', manual, 'nodepools');
      if (nodePoolAutoCreation?.enabled === false) report(broken('autopilotClass'), 'nodePoolAutoCreation', 'enabled');
    }
    checkScores(priorities, report);
    checkMarks(priorities, nodePoolConfig, report);
    const vague = minimumCapacity ? priorities.findIndex((rule) => !namesItsMachine(rule)) : -1;
    if (vague >= 0) report({ code: 'one-needed', values: { fields: ['machineType', 'gpu'] } }, 'priorities', vague);
  },
);

export const computeClassFields = {
  metadata: ruled(clusterWideMetadataField, ({ name }, report) => {
    if (/^(?:gke|autopilot)/.test(name)) report(broken('reservedClassName'), 'name');
  }),
  spec: computeClassSpec,
  ...ignored('status'),
};

export const capacityBufferSpec = ruled(
  z
    .strictObject({
      podTemplateRef: z.strictObject({ name: nameField }),
      scalableRef: z.strictObject({ kind: textField, name: nameField, apiGroup: z.string().optional() }),
      replicas: replicasField,
      percentage: z.int().min(0).max(1000),
      limits: resourceListField,
      ...unsimulated('provisioningStrategy', 'buffer.x-k8s.io/active-capacity'),
    })
    .partial(),
  (spec, report) => {
    exactlyOne(spec, ['podTemplateRef', 'scalableRef'], report);
    atLeastOne(spec, spec.podTemplateRef ? ['replicas', 'limits'] : ['replicas', 'percentage', 'limits'], report);
  },
);

export type ComputeClassSpec = z.infer<typeof computeClassSpec>;
