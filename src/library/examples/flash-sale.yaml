# Load rises, the HPA adds pods, the cluster autoscaler adds nodes, and later both give them back.
apiVersion: scalescope/v1
kind: Scenario
metadata: { name: flash-sale }
spec:
  duration: 35m
  cluster:
    nodePools:
      - { name: default-pool, machineType: e2-standard-4, nodes: 2, autoscaling: { minNodes: 2, maxNodes: 10 } }
  apps:
    web: { load: 110, noise: 3%, cpuPerRequest: 10ms, idleCpu: 10m, memory: 600Mi, startup: 20s }
    api: { load: 60, noise: 3%, cpuPerRequest: 5ms, idleCpu: 10m, memory: 300Mi, startup: 10s }
  timeline:
    - { at: 1m, load: { app: web, to: 700, over: 30s } }
    - { at: 9m, load: { app: web, to: 110, over: 1m } }
  expect:
    - { at: 2m, series: replicas/web, atLeast: 8 }
    - { at: 8m, series: nodes, atLeast: 4 }
    - { at: 8m, series: servedPercent/web, atLeast: 100 }
    - { at: 35m, series: nodes, atMost: 2 }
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
        - name: app
          image: example/web
          resources:
            requests: { cpu: 500m, memory: 1Gi }
            limits: { cpu: 750m, memory: 1Gi }
---
apiVersion: autoscaling/v2
kind: HorizontalPodAutoscaler
metadata: { name: web }
spec:
  scaleTargetRef: { apiVersion: apps/v1, kind: Deployment, name: web }
  minReplicas: 3
  maxReplicas: 40
  metrics:
    - type: Resource
      resource: { name: cpu, target: { type: Utilization, averageUtilization: 60 } }
---
apiVersion: apps/v1
kind: Deployment
metadata: { name: api }
spec:
  replicas: 2
  selector: { matchLabels: { app: api } }
  template:
    metadata: { labels: { app: api } }
    spec:
      containers:
        - name: app
          image: example/api
          resources:
            requests: { cpu: 300m, memory: 512Mi }
