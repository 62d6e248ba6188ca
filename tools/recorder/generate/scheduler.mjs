import { range } from '../lib/util.mjs';

export const ZONE = 'topology.kubernetes.io/zone';
export const HOSTNAME = 'kubernetes.io/hostname';
export const GPU = 'nvidia.com/gpu';
const APPS = ['web', 'api', 'db'];
const SIZES = [
  [940, 2800],
  [1930, 5900],
  [1930, 5900],
  [3920, 12900],
  [3920, 2900],
  [7910, 28500],
];
const TAINTS = [
  { key: 'dedicated', value: 'batch' },
  { key: 'dedicated', value: 'ml' },
  { key: 'spot', value: 'true' },
  { key: 'draining' },
];
const EFFECTS = ['NoSchedule', 'NoExecute', 'PreferNoSchedule'];
const THEMES = [
  'resources',
  'init',
  'gpu',
  'taints',
  'taints',
  'selector',
  'nodeAffinity',
  'nodeAffinity',
  'podAffinity',
  'podAffinity',
  'podAffinity',
  'spread',
  'spread',
  'spread',
  'owned',
  'priority',
  'priority',
  'priority',
];

export const container = (cpu, memory, gpus) => ({
  resources: {
    requests: {
      cpu: cpu ? `${cpu}m` : undefined,
      memory: memory ? `${memory}Mi` : undefined,
      [GPU]: gpus ? `${gpus}` : undefined,
    },
    limits: gpus ? { [GPU]: `${gpus}` } : undefined,
  },
});

export default function generate(r) {
  const themes = new Set(r.sample(THEMES, r.pick([1, 1, 2, 2, 3])));
  const has = (theme) => themes.has(theme);
  const maybe = (p, make) => (r.chance(p) ? make() : undefined);
  const some = (low, high, make) => range(r.int(low, high)).map(make);

  const nodes = some(2, 6, (i) => {
    const [cpu, memory] = r.pick(SIZES);
    const gpus = has('gpu') ? maybe(0.6, () => `${r.pick([1, 2, 4])}`) : undefined;
    const taints = r
      .sample(
        TAINTS.slice(r.int(0, 1)).filter((t, j, all) => all.findIndex((u) => u.key === t.key) === j),
        has('taints') ? r.pick([0, 1, 1, 2]) : Number(r.chance(0.07)),
      )
      .map((taint) => ({ ...taint, effect: r.pick(EFFECTS) }));
    if (gpus && r.chance(0.7)) taints.push({ key: GPU, value: 'present', effect: 'NoSchedule' });
    const labelled = has('selector') || has('nodeAffinity');
    return {
      name: `n${i + 1}`,
      labels: {
        [ZONE]: maybe(0.93, () => r.pick(['a', 'b', 'c'])),
        ...(labelled && {
          pool: r.pick(['blue', 'green', 'red']),
          disk: maybe(0.5, () => r.pick(['ssd', 'hdd'])),
          gen: maybe(0.8, () => `${r.int(1, 5)}`),
        }),
      },
      taints: taints.length ? taints : undefined,
      unschedulable: maybe(0.06, () => true),
      allocatable: {
        cpu: `${cpu}m`,
        memory: `${memory}Mi`,
        pods: r.chance(0.1) ? `${r.int(1, 3)}` : '110',
        [GPU]: gpus,
      },
    };
  });

  const labelSelector = (app = r.pick(APPS)) =>
    r.pick([
      { matchLabels: { app } },
      { matchLabels: { app } },
      { matchLabels: { app } },
      { matchExpressions: [{ key: 'app', operator: r.pick(['In', 'NotIn']), values: r.sample(APPS, 2) }] },
    ]);
  const podTerm = () => ({ labelSelector: labelSelector(), topologyKey: r.pick([ZONE, HOSTNAME]) });
  const podRules = (required) =>
    required
      ? { requiredDuringSchedulingIgnoredDuringExecution: range(r.pick([1, 1, 1, 2])).map(podTerm) }
      : {
          preferredDuringSchedulingIgnoredDuringExecution: some(1, 2, () => ({
            weight: r.pick([1, 10, 50, 100]),
            podAffinityTerm: podTerm(),
          })),
        };
  const podAffinity = (n) =>
    Object.fromEntries(r.sample(['podAffinity', 'podAntiAffinity'], n).map((kind) => [kind, podRules(r.chance(0.5))]));

  const crowded = has('priority') || has('resources');
  const pods = [];
  for (const node of nodes) {
    const free = {
      cpu: parseInt(node.allocatable.cpu),
      memory: parseInt(node.allocatable.memory),
      gpus: Number(node.allocatable[GPU] ?? 0),
    };
    const count = Math.min(Number(node.allocatable.pods), crowded ? r.int(1, 3) : r.int(0, 3));
    for (let left = count; left > 0; left--) {
      const share = (amount) => Math.floor((amount * (crowded ? r.real(0.65, 1) / left : r.real(0.03, 0.3))) / 10) * 10;
      const [cpu, memory, gpus] =
        !crowded && r.chance(0.1)
          ? [0, 0, 0]
          : [share(free.cpu), share(free.memory * r.real(0.4, 1)), r.int(0, free.gpus)];
      Object.assign(free, { cpu: free.cpu - cpu, memory: free.memory - memory, gpus: free.gpus - gpus });
      pods.push({
        name: `p${pods.length + 1}`,
        labels: { app: r.pick(has('spread') || has('owned') ? ['web', 'web', 'web', 'api'] : APPS) },
        spec: {
          nodeName: node.name,
          priority: has('priority') ? r.pick([-10, 0, 0, 100, 100, 500, 1000]) : undefined,
          containers: [container(cpu, memory, gpus)],
          affinity: has('podAffinity') ? maybe(0.15, () => podAffinity(1)) : undefined,
        },
      });
    }
  }
  if (has('priority')) r.sample(pods, pods.length).forEach((pod, i) => (pod.startTime = 10 * i));

  const ask = () =>
    crowded
      ? [r.pick([500, 900, 1500, 1900, 3000]), r.pick([512, 2048, 4096])]
      : [r.pick([0, 100, 250, 250, 500, 800]), r.pick([0, 128, 512, 512, 1500])];
  const spec = {
    containers: [container(...ask(), has('gpu') ? r.int(1, 2) : 0), ...(r.chance(0.15) ? [container(50, 64)] : [])],
  };
  if (has('init'))
    spec.initContainers = some(1, 3, () =>
      r.chance(0.5)
        ? { restartPolicy: 'Always', ...container(r.pick([100, 300, 600]), 256) }
        : container(r.pick([200, 900, 1600]), r.pick([128, 2500])),
    );
  const tolerations = has('taints')
    ? some(0, 3, () => {
        const { key, value } = r.pick(TAINTS);
        const effect = maybe(0.6, () => r.pick(EFFECTS));
        return r.pick([
          { key, operator: 'Equal', value, effect },
          { key, value, effect },
          { key, operator: 'Exists', effect },
          { operator: 'Exists', effect: r.pick(EFFECTS) },
        ]);
      })
    : [];
  if (has('gpu') && r.chance(0.8)) tolerations.push({ key: GPU, operator: 'Exists' });
  if (tolerations.length) spec.tolerations = tolerations;
  if (has('selector'))
    spec.nodeSelector = r.pick([{ pool: 'blue' }, { disk: 'ssd' }, { [ZONE]: 'a' }, { pool: 'green', [ZONE]: 'b' }]);
  if (has('nodeAffinity')) {
    const expression = () =>
      r.pick([
        { key: 'pool', operator: 'In', values: r.sample(['blue', 'green', 'red'], r.int(1, 2)) },
        { key: ZONE, operator: r.pick(['In', 'NotIn']), values: r.sample(['a', 'b', 'c'], r.int(1, 2)) },
        { key: 'disk', operator: 'NotIn', values: ['hdd'] },
        { key: 'disk', operator: 'Exists' },
        { key: 'disk', operator: 'DoesNotExist' },
        { key: 'gen', operator: 'Gt', values: [`${r.int(1, 4)}`] },
        { key: 'gen', operator: 'Lt', values: [`${r.int(2, 5)}`] },
      ]);
    const term = () => ({ matchExpressions: some(1, 2, expression) });
    const mode = r.pick(['required', 'preferred', 'both']);
    spec.affinity = {
      nodeAffinity: {
        requiredDuringSchedulingIgnoredDuringExecution:
          mode === 'preferred' ? undefined : { nodeSelectorTerms: some(1, 2, term) },
        preferredDuringSchedulingIgnoredDuringExecution:
          mode === 'required' ? undefined : some(1, 3, () => ({ weight: r.int(1, 100), preference: term() })),
      },
    };
  }
  if (has('podAffinity')) spec.affinity = { ...spec.affinity, ...podAffinity(r.pick([1, 1, 2])) };
  if (has('spread')) {
    spec.topologySpreadConstraints = r.sample([ZONE, HOSTNAME], r.pick([1, 1, 2])).map((topologyKey) => {
      const hard = r.chance(0.55);
      return {
        maxSkew: r.pick([1, 1, 1, 2, 3]),
        topologyKey,
        whenUnsatisfiable: hard ? 'DoNotSchedule' : 'ScheduleAnyway',
        labelSelector: labelSelector(r.chance(0.9) ? 'web' : 'api'),
        minDomains: hard ? maybe(0.2, () => r.int(2, 5)) : undefined,
        nodeAffinityPolicy: maybe(0.15, () => 'Ignore'),
        nodeTaintsPolicy: maybe(0.2, () => 'Honor'),
      };
    });
  }
  if (has('priority'))
    Object.assign(spec, {
      priority: r.pick([0, 100, 500, 1000, 1000, 2000]),
      preemptionPolicy: maybe(0.06, () => 'Never'),
    });

  const labels = { app: has('spread') || has('owned') ? 'web' : r.pick(APPS) };
  return {
    profile: r.chance(0.25) ? 'most-allocated' : 'default',
    nodes,
    pods,
    pdbs: has('priority')
      ? maybe(0.3, () => [{ selector: { matchLabels: { app: r.pick(APPS) } }, disruptionsAllowed: r.int(0, 1) }])
      : undefined,
    pod: { labels, replicaSetSelector: has('owned') || r.chance(0.15) ? { matchLabels: labels } : undefined, spec },
  };
}
