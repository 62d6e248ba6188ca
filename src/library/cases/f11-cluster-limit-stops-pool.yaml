# The CPU limit that was set for auto-provisioning also stops a hand-made pool, far below its own maximum.
apiVersion: scalescope/v1
kind: Scenario
metadata: { name: cluster-limit-stops-pool }
spec:
  duration: 20m
  cluster:
    systemPods: perNode
    autoProvisioning: true
    resourceLimits: { cpu: 16, memory: 1000Gi }
    nodePools:
      - { name: web, machineType: e2-standard-4, nodes: 3, autoscaling: { minNodes: 1, maxNodes: 10 } }
  apps:
    indexer: { idleCpu: 2000m, memory: 800Mi, startup: 10s }
  timeline:
    - { at: 1m, scale: { app: indexer, replicas: 7 } }
  expect:
    - { at: 20m, series: nodes/web, equals: 4 }
    - { at: 20m, series: nodes, equals: 4 }
    - { at: 20m, series: pendingPods, equals: 3 }
---
apiVersion: apps/v1
kind: Deployment
metadata: { name: indexer }
spec:
  replicas: 3
  selector: { matchLabels: { app: indexer } }
  template:
    metadata: { labels: { app: indexer } }
    spec:
      containers:
        - name: app
          image: example/indexer
          resources: { requests: { cpu: 2500m, memory: 1Gi } }
