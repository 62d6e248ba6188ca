# The class thrifty prefers Spot N2D, then Spot N2, then on-demand E2. Spot has run out when the workers double, so the
# new ones fall through to E2. Once Spot can be had again, active migration moves them there.
apiVersion: scalescope/v1
kind: Scenario
metadata: { name: compute-class }
spec:
  duration: 40m
  cluster:
    nodePools: [{ name: system, machineType: e2-standard-2, nodes: 1 }]
  apps:
    worker: { load: 0, noise: 3%, cpuPerRequest: 15ms, idleCpu: 20m, memory: 2Gi, startup: 15s }
  timeline:
    - { at: 3m, load: { app: worker, to: 200, over: 1m } }
    - { at: 6m, stockout: { spot: true, for: 14m } }
    - { at: 7m, scale: { app: worker, replicas: 12 } }
    - { at: 7m, load: { app: worker, to: 350, over: 8m } }
  expect:
    - { at: 6m, series: readyPods/worker, equals: 6 }
    - { at: 18m, series: readyPods/worker, equals: 12 }
    - { at: 40m, series: readyPods/worker, equals: 12 }
---
apiVersion: cloud.google.com/v1
kind: ComputeClass
metadata: { name: thrifty }
spec:
  priorities:
    - { machineType: n2d-standard-4, spot: true }
    - { machineType: n2-standard-4, spot: true }
    - { machineType: e2-standard-4, spot: false }
  nodePoolAutoCreation: { enabled: true }
  activeMigration: { optimizeRulePriority: true }
---
apiVersion: apps/v1
kind: Deployment
metadata: { name: worker }
spec:
  replicas: 6
  selector: { matchLabels: { app: worker } }
  template:
    metadata: { labels: { app: worker } }
    spec:
      nodeSelector: { cloud.google.com/compute-class: thrifty }
      containers:
        - name: app
          image: example/worker
          resources:
            requests: { cpu: 1, memory: 3Gi }
