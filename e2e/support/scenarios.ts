import type { Change } from '../../src/scenario/actions';
import type { Scenario } from '../../src/scenario/scenario';
import { parseScenario } from '../../tests/support/run';

/** `web` has 4 pods that each request 500m and use 250m, on 2 nodes, and nothing changes by itself. */
export const quietCluster = (): Scenario =>
  parseScenario(`
apiVersion: scalescope/v1
kind: Scenario
metadata: { name: Quiet }
spec:
  cluster:
    systemPods: perNode
    nodePools: [{ name: main, nodes: 2, autoscaling: { minNodes: 2, maxNodes: 6 } }]
  apps:
    web: { load: 100, cpuPerRequest: 10ms, memory: 200Mi, startup: 5s }
---
apiVersion: apps/v1
kind: Deployment
metadata: { name: web }
spec:
  replicas: 4
  selector: { matchLabels: { app: web } }
  template:
    metadata: { labels: { app: web } }
    spec:
      containers:
        - { name: app, image: web, resources: { requests: { cpu: 500m, memory: 512Mi } } }
`);

/** The timeline without its times. */
export const changesIn = ({ scenario }: { scenario: Scenario }): Change[] =>
  scenario.timeline.map(({ at: _at, by: _by, ...change }) => change);
