// A timeline's actions, done as kubectl does them.
import { toSeconds } from '../../../src/kube/duration.ts';
import { sleep } from '../lib/util.mjs';
import { FORCE, pathOf, strategicPatch } from './api.mjs';

const DRAIN_RETRY_MS = 5000;

const nodePath = (run, node) => `/api/v1/nodes/${run.nodeName(node)}`;
const patchNode = (run, node, spec) => run.cluster.api('PATCH', nodePath(run, node), { spec });

export const ACTIONS = {
  patch: ({ cluster, ns }, { kind, name, patch }) => strategicPatch(cluster, `${pathOf(kind, ns)}/${name}`, patch),

  scale({ cluster, ns, workloads }, { app, replicas }) {
    const { kind } = workloads.find(({ metadata }) => metadata.name === app);
    return cluster.api('PATCH', `${pathOf(kind, ns)}/${app}/scale`, { spec: { replicas } });
  },

  async drain(run, { node: name }) {
    const node = run.nodes.get(run.nodeName(name));
    node.draining = true;
    await patchNode(run, name, { unschedulable: true });
    const evict = async (pod) => {
      const path = `${pathOf('Pod', run.ns)}/${pod.name}/eviction`;
      const eviction = { apiVersion: 'policy/v1', kind: 'Eviction', metadata: { name: pod.name } };
      while (node.draining && (await run.cluster.request('POST', path, eviction)).code === 429)
        await sleep(DRAIN_RETRY_MS);
    };
    await Promise.all([...run.pods.values()].filter((pod) => pod.node === node).map(evict));
  },

  uncordon(run, { node }) {
    run.nodes.get(run.nodeName(node)).draining = false;
    return patchNode(run, node, { unschedulable: false });
  },

  async taint(run, { node, key, effect = 'NoSchedule', remove }) {
    const { spec } = await run.cluster.api('GET', nodePath(run, node));
    const others = (spec.taints ?? []).filter((taint) => taint.key !== key);
    return patchNode(run, node, { taints: remove ? others : [...others, { key, effect }] });
  },

  killPod({ cluster, ns, pods }, { app }) {
    const pod = [...pods.values()].find((each) => each.appName === app && !each.deleting && !each.done);
    return pod && cluster.api('DELETE', `${pathOf('Pod', ns)}/${pod.name}`, FORCE);
  },

  metricsOutage(run, { for: length }) {
    run.metrics.outageUntil = run.t + toSeconds(length);
  },
};
