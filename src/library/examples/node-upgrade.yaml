# A pool is upgraded one node at a time. web moves without a failed request. ledger's budget allows no disruption, so it
# holds its node for GKE's limit of one hour, and is then forced out.
apiVersion: scalescope/v1
kind: Scenario
metadata: { name: node-upgrade }
spec:
  duration: 80m
  cluster:
    systemPods: perNode
    nodePools:
      - { name: general, machineType: e2-standard-4, nodes: 3, upgradeSettings: { maxSurge: 1, maxUnavailable: 0 } }
  apps:
    web: { load: 300, noise: 3%, cpuPerRequest: 10ms, idleCpu: 10m, memory: 500Mi, startup: 20s }
    ledger: { load: 20, cpuPerRequest: 10ms, memory: 1Gi, startup: 30s, startOn: [general-3] }
  timeline:
    - { at: 1m, upgrade: { pool: general } }
  expect:
    - { at: 2m, series: targetNodes, equals: 4 }
    - { at: 60m, series: nodes, equals: 4 }
    - { at: 60m, series: evictions/ledger, equals: 0 }
    - { at: 75m, series: nodes, equals: 3 }
    - { at: 75m, series: evictions/ledger, equals: 1 }
    - { at: 75m, series: readyPods/web, equals: 6 }
---
apiVersion: apps/v1
kind: Deployment
metadata: { name: web }
spec:
  replicas: 6
  selector: { matchLabels: { app: web } }
  template:
    metadata: { labels: { app: web } }
    spec:
      containers:
        - name: app
          image: example/web
          resources:
            requests: { cpu: 1, memory: 1Gi }
---
apiVersion: policy/v1
kind: PodDisruptionBudget
metadata: { name: web }
spec:
  maxUnavailable: 1
  selector: { matchLabels: { app: web } }
---
apiVersion: apps/v1
kind: Deployment
metadata: { name: ledger }
spec:
  replicas: 1
  selector: { matchLabels: { app: ledger } }
  template:
    metadata: { labels: { app: ledger } }
    spec:
      containers:
        - name: app
          image: example/ledger
          resources:
            requests: { cpu: 500m, memory: 2Gi }
---
apiVersion: policy/v1
kind: PodDisruptionBudget
metadata: { name: ledger }
spec:
  minAvailable: 1
  selector: { matchLabels: { app: ledger } }
