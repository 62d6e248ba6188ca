# A placeholder with a priority below -10 makes room once, and then brings no new node.
apiVersion: scalescope/v1
kind: Scenario
metadata: { name: placeholder-too-low }
spec:
  duration: 20m
  cluster:
    systemPods: perNode
    nodePools:
      - { name: default-pool, machineType: e2-standard-4, nodes: 2, autoscaling: { minNodes: 1, maxNodes: 6 } }
  apps:
    api: { load: 150, cpuPerRequest: 10ms, memory: 500Mi, startup: 10s }
    placeholder: { idleCpu: 0, memory: 1Mi }
  timeline:
    - { at: 5m, scale: { app: api, replicas: 2 } }
    - { at: 15m, scale: { app: api, replicas: 3 } }
  expect:
    - { at: 5m30s, series: readyPods/api, equals: 2 }
    - { at: 14m, series: nodes, equals: 2 }
    - { at: 14m, series: pendingPods, equals: 1 }
    - { at: 16m, series: readyPods/api, equals: 2 }
    - { at: 20m, series: readyPods/api, equals: 3 }
---
apiVersion: scheduling.k8s.io/v1
kind: PriorityClass
metadata: { name: placeholder }
value: -20
---
apiVersion: apps/v1
kind: Deployment
metadata: { name: api }
spec:
  replicas: 1
  selector: { matchLabels: { app: api } }
  template:
    metadata: { labels: { app: api } }
    spec:
      containers:
        - name: app
          image: example/api
          resources: { requests: { cpu: 3000m, memory: 1Gi } }
---
apiVersion: apps/v1
kind: Deployment
metadata: { name: placeholder }
spec:
  replicas: 1
  selector: { matchLabels: { app: placeholder } }
  template:
    metadata: { labels: { app: placeholder } }
    spec:
      priorityClassName: placeholder
      terminationGracePeriodSeconds: 0
      containers:
        - name: app
          image: example/placeholder
          resources: { requests: { cpu: 3000m, memory: 128Mi } }
