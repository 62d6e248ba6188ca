# A disruption budget that allows no eviction keeps three nearly idle nodes for good.
apiVersion: scalescope/v1
kind: Scenario
metadata: { name: budget-pins-nodes }
spec:
  duration: 2h
  cluster:
    systemPods: perNode
    nodePools:
      - { name: default-pool, machineType: e2-standard-2, nodes: 3, autoscaling: { minNodes: 1, maxNodes: 5 } }
  apps:
    auth:
      load: 15
      cpuPerRequest: 10ms
      memory: 100Mi
      startup: 10s
      startOn: [default-pool-1, default-pool-2, default-pool-3]
  expect:
    - { at: 2h, series: nodes, equals: 3 }
---
apiVersion: apps/v1
kind: Deployment
metadata: { name: auth }
spec:
  replicas: 3
  selector: { matchLabels: { app: auth } }
  template:
    metadata: { labels: { app: auth } }
    spec:
      containers:
        - name: app
          image: example/auth
          resources: { requests: { cpu: 200m, memory: 128Mi } }
---
apiVersion: policy/v1
kind: PodDisruptionBudget
metadata: { name: auth }
spec:
  minAvailable: 75%
  selector: { matchLabels: { app: auth } }
