import { toSeconds } from '../src/kube/duration';
import { libraryScenario } from '../tests/support/run';
import { expect, test, type Playground } from './support/playground';
import { explanation, feed } from './support/stage';

const workload = (app: string) => (playground: Playground) => playground.select(app);
const node = (name: string) => (playground: Playground) => playground.find(`Node ${name}`);
const pendingPod = (playground: Playground) => playground.find('Pending pods');
const decision = (words: string) => async (playground: Playground) => {
  await playground.showTab('Decisions');
  await feed(playground.page).getByText(words).click();
};

// Each case is opened at its key moment. Selecting the object in question must give the cause and the numbers.
const CASES = [
  {
    file: 'f01-memory-holds-the-count',
    at: '15m',
    select: workload('carts'),
    says: [
      /largest/,
      /CPU[^.]* 5%[^.]* proposes 1\b/,
      'Formula5 × 60 ÷ 70 = 4.29Rounded up5',
      /propose 4[^.]* 56%/,
      /not follow traffic/,
    ],
  },
  {
    file: 'f02-inside-the-tolerance',
    at: '5m',
    select: workload('checkout'),
    says: ['65% on 20 pods', 'inside 54% to 66%', /10%/],
  },
  {
    file: 'f02-inside-the-tolerance',
    at: '12m',
    select: decision('from 20 to 24'),
    says: ['Formula20 × 70 ÷ 60 = 23.33Rounded up24'],
  },
  {
    file: 'f03-sidecar-without-request',
    at: '5m',
    select: workload('orders'),
    says: [/container proxy has no CPU request/, /whole workload/, '<unknown>/60%', 'FailedGetResourceMetric'],
  },
  {
    file: 'f04-window-is-no-cooldown',
    at: '13m',
    select: workload('feed'),
    says: [/highest[^.]* 300 s/, /proposal of 12 at 10:00[^.]* until 15:00/, '2:00 left', 'ScaleDownStabilized'],
  },
  {
    file: 'f05-deploy-resets-replicas',
    at: '5m5s',
    select: workload('web'),
    says: [/from 14 to 2/, /last writer wins/, /minimum of 4[^.]* rate limit/, /Leave replicas out/],
  },
  {
    file: 'f06-startup-cpu-runaway',
    at: '3m20s',
    select: workload('billing'),
    says: [/15 replicas/, /until it is Ready and has one full sample/, /start-up CPU looks like load/],
  },
  {
    file: 'f07-hpa-and-vpa-fight',
    at: '0s',
    select: workload('render'),
    says: [/HPA and the VPA[^.]* both act on CPU/, /denominator/, /usage[^.]* the VPA learns from/],
  },
  {
    file: 'f08-vpa-never-applies',
    at: '10m',
    select: workload('cron-ui'),
    says: [
      /recommends CPU 4\d\dm/,
      /keeps CPU 100m/,
      /at least minReplicas \(2\)/,
      /2 upstream[^;]* 1\.35\.1[^;]* 1 on GKE from 1\.35\.2/,
    ],
  },
  {
    file: 'f09-budget-pins-nodes',
    at: '2h',
    select: node('default-pool-3'),
    says: [
      /budget auth/,
      /pod auth-\w+-\d/,
      /75% of 3 rounds up to 3/,
      /0 allowed disruptions/,
      /never starts a spare/,
      'no.scale.down.node.pod.not.enough.pdb',
    ],
  },
  {
    file: 'f10-system-pod-holds-node',
    at: '30m',
    select: node('burst-1'),
    says: [
      /kube-system\/dns-cache-\w+/,
      /without a disruption budget/,
      '30:00 left',
      '1.32.4-gke.1236000',
      /DaemonSet pods never block/,
      'no.scale.down.node.pod.kube.system.unmovable',
    ],
  },
  {
    file: 'f11-cluster-limit-stops-pool',
    at: '10m',
    select: pendingPod,
    says: [
      /16 of 16 vCPU/,
      /would make 20/,
      /applies to the whole cluster/,
      'no.scale.up.mig.skipped',
      'max cluster cpu limit reached',
    ],
  },
  {
    file: 'f12-affinity-without-toleration',
    at: '5m',
    select: pendingPod,
    says: [
      /label team=maps/,
      /toleration for team=maps:NoSchedule/,
      /only together with the matching taint/,
      'no.scale.up.nap.pod.workload.separation.invalid',
    ],
  },
  {
    file: 'f13-spread-in-one-zone',
    at: '10m',
    select: workload('tiles'),
    says: [/only zones that have a node/, /skew[^,]* = 0/, /nothing Pending[^.]* no reason/, 'minDomains: 3'],
  },
  {
    file: 'f14-placeholder-too-low',
    at: '10m',
    select: pendingPod,
    says: [/priority of -20 is below -10/, /no scale-up and prevent no scale-down/, /from -10 up to just below/],
  },
];

for (const { file, at, select, says } of CASES) {
  test(`${file} is explained at ${at}`, async ({ playground, page }) => {
    await playground.open(libraryScenario(`cases/${file}`), toSeconds(at));
    await select(playground);
    for (const words of says) await expect(explanation(page)).toContainText(words);
  });
}
