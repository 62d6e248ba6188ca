import type { ExampleId } from '../../library/ids';

export const library: Record<ExampleId, { title: string; summary: string }> = {
  'one-app': { title: 'One app', summary: 'Load raises CPU, the HPA adds pods, pods wait, and a node comes.' },
  'flash-sale': {
    title: 'Flash sale',
    summary: 'Load jumps: the HPA adds pods, the CA adds nodes, and both shrink again.',
  },
  'dedicated-pool': {
    title: 'A pool of one’s own',
    summary: 'Pods wait until they both select a tainted pool and tolerate it.',
  },
  'right-sizing': {
    title: 'Right-sizing',
    summary: 'The VPA corrects requests, and the CA removes the nodes it frees.',
  },
  'auto-provisioning': {
    title: 'Pools on demand',
    summary: 'NAP makes a pool for a team and one with a GPU, then deletes them.',
  },
  'queue-on-spot': { title: 'A queue on Spot', summary: 'Workers follow a backlog while Google takes nodes back.' },
  'zone-outage': { title: 'Zone outage', summary: 'A regional cluster loses one of its three zones.' },
  'node-upgrade': {
    title: 'Node upgrade',
    summary: 'Nodes are replaced one by one, until a budget holds the drain for an hour.',
  },
  'compute-class': {
    title: 'ComputeClass',
    summary: 'Spot runs out, so new pods fall back on on-demand nodes. Later they move back.',
  },
  autopilot: {
    title: 'Autopilot',
    summary: 'GKE raises small requests, bills by the pod, and brings the nodes itself.',
  },
  'memory-leak': { title: 'Memory leak', summary: 'Pods hit their limit and restart, and an HPA on CPU cannot help.' },
  'shop-of-ten': {
    title: 'A shop of ten services',
    summary: 'The HPAs keep up with a sale, and one small service stops the shop.',
  },
  'retry-storm': { title: 'Retry storm', summary: 'A rush lasts 30 seconds. The outage lasts until the retries stop.' },
  'db-connections': {
    title: 'More pods make it worse',
    summary: 'The HPA adds pods, and the database runs out of connections.',
  },
  'sticky-grpc': {
    title: 'gRPC will not rebalance',
    summary: 'New pods idle while old ones burn, and the HPA sees the average.',
  },
  'llm-on-gpus': {
    title: 'An LLM on GPUs',
    summary: 'The HPA follows the queue. Each new pod waits for a GPU and its model.',
  },
  'a-week': { title: 'A week', summary: 'All five autoscalers through seven days and nights. Play it at top speed.' },
  'full-scale': { title: '5,000 nodes', summary: '150,000 pods, and one app that suddenly needs 10,000 more.' },
  f01: { title: 'Under target, no scale-down', summary: 'Traffic has gone, yet five replicas stay.' },
  f02: { title: 'Over target, no scale-up', summary: 'CPU sits at 65% against a target of 60%, and nothing happens.' },
  f03: { title: 'A sidecar blinds the HPA', summary: 'The pods are overloaded, and the HPA reads <unknown>.' },
  f04: { title: 'The window is no cooldown', summary: 'Two scale-downs come only two minutes apart.' },
  f05: { title: 'A deploy drops the replicas', summary: 'Applying the same manifest takes 14 pods down to 2.' },
  f06: { title: 'A rollout hits the maximum', summary: 'A restart, no new traffic, and five times the pods.' },
  f07: { title: 'HPA and VPA fight', summary: 'Replicas creep up for two weeks at constant load.' },
  f08: { title: 'The VPA never applies', summary: 'It recommends four times the CPU, and the pod stays as it is.' },
  f09: { title: 'A budget pins idle nodes', summary: 'Three nearly empty nodes are still there after two hours.' },
  f10: { title: 'A system pod holds a node', summary: 'One small kube-system pod keeps a whole node.' },
  f11: {
    title: 'A limit stops a hand-made pool',
    summary: 'Pods stay Pending though the pool is far below its maximum.',
  },
  f12: { title: 'Affinity, but no new pool', summary: 'Auto-provisioning is on, and the pod stays Pending.' },
  f13: { title: 'Spread, all in one zone', summary: 'A zone spread constraint leaves every pod in the same zone.' },
  f14: { title: 'Placeholders for spare room', summary: 'Whether they bring a node back depends on their priority.' },
};
