# 5,000 nodes with 30 pods each. At 1:00 the load on one app grows by half, and at 10:00 it falls back.
apiVersion: scalescope/v1
kind: Scenario
metadata: { name: full-scale }
spec:
  duration: 1h
  cluster:
    zones: [us-central1-a, us-central1-b, us-central1-c, us-central1-f]
    systemPods: perNode
    nodePools:
      - { name: main, machineType: e2-standard-8, nodes: 1250, autoscaling: { minNodes: 1000, maxNodes: 1500 } }
  apps:
    web: { load: 1050000, cpuPerRequest: 10ms, memory: 300Mi, startup: 20s }
    search: { load: 900000, cpuPerRequest: 10ms, memory: 400Mi, startup: 30s }
    checkout: { load: 300000, cpuPerRequest: 10ms, memory: 300Mi, startup: 20s }
  timeline:
    - { at: 1m, load: { app: checkout, to: 450000 } }
    - { at: 10m, load: { app: checkout, to: 300000 } }
  expect:
    - { at: 0s, series: nodes, equals: 5000 }
    - { at: 0s, series: pendingPods, equals: 0 }
    - { at: 2m, series: replicas/checkout, equals: 30000 }
---
apiVersion: apps/v1
kind: Deployment
metadata: { name: web }
spec:
  replicas: 70000
  selector: { matchLabels: { app: web } }
  template:
    metadata: { labels: { app: web } }
    spec:
      containers:
        - { name: app, image: example/web, resources: { requests: { cpu: 250m, memory: 512Mi } } }
---
apiVersion: autoscaling/v2
kind: HorizontalPodAutoscaler
metadata: { name: web }
spec:
  scaleTargetRef: { apiVersion: apps/v1, kind: Deployment, name: web }
  minReplicas: 1000
  maxReplicas: 105000
  metrics:
    - type: Resource
      resource: { name: cpu, target: { type: Utilization, averageUtilization: 60 } }
---
apiVersion: apps/v1
kind: Deployment
metadata: { name: search }
spec:
  replicas: 60000
  selector: { matchLabels: { app: search } }
  template:
    metadata: { labels: { app: search } }
    spec:
      containers:
        - { name: app, image: example/search, resources: { requests: { cpu: 250m, memory: 512Mi } } }
---
apiVersion: autoscaling/v2
kind: HorizontalPodAutoscaler
metadata: { name: search }
spec:
  scaleTargetRef: { apiVersion: apps/v1, kind: Deployment, name: search }
  minReplicas: 1000
  maxReplicas: 90000
  metrics:
    - type: Resource
      resource: { name: cpu, target: { type: Utilization, averageUtilization: 60 } }
---
apiVersion: apps/v1
kind: Deployment
metadata: { name: checkout }
spec:
  replicas: 20000
  selector: { matchLabels: { app: checkout } }
  template:
    metadata: { labels: { app: checkout } }
    spec:
      containers:
        - { name: app, image: example/checkout, resources: { requests: { cpu: 250m, memory: 512Mi } } }
---
apiVersion: autoscaling/v2
kind: HorizontalPodAutoscaler
metadata: { name: checkout }
spec:
  scaleTargetRef: { apiVersion: apps/v1, kind: Deployment, name: checkout }
  minReplicas: 1000
  maxReplicas: 30000
  metrics:
    - type: Resource
      resource: { name: cpu, target: { type: Utilization, averageUtilization: 60 } }
