# A rush of 30 seconds fills api's queue. Calls time out, each is tried three times, and that alone keeps the queue full.
# api mostly waits, so its HPA sees little CPU. The storm ends when the retries are turned off for a minute.
apiVersion: scalescope/v1
kind: Scenario
metadata: { name: retry-storm }
spec:
  duration: 15m
  cluster:
    systemPods: perNode
    nodePools:
      - { name: default-pool, machineType: e2-standard-4, nodes: 2, autoscaling: { minNodes: 2, maxNodes: 4 } }
  apps:
    web: { load: 260, cpuPerRequest: 3ms, memory: 200Mi, calls: [{ to: api, timeout: 500ms, retries: 2 }] }
    api: { cpuPerRequest: 2ms, waitPerRequest: 40ms, concurrency: 4, memory: 300Mi, startup: 15s }
  timeline:
    - { at: 1m, load: { app: web, to: 500, for: 30s } }
    - { at: 10m, app: { name: web, calls: [{ to: api, timeout: 500ms }] } }
    - { at: 11m, app: { name: web, calls: [{ to: api, timeout: 500ms, retries: 2 }] } }
  expect:
    - { at: 30s, series: servedPercent/web, atLeast: 99.9 }
    - { at: 5m, series: load/web, equals: 260 }
    - { at: 5m, series: load/api, atLeast: 750 }
    - { at: 5m, series: servedPercent/web, atMost: 5 }
    - { at: 5m, series: replicas/api, equals: 4 }
    - { at: 13m, series: servedPercent/web, atLeast: 99.9 }
---
apiVersion: apps/v1
kind: Deployment
metadata: { name: web }
spec:
  replicas: 3
  selector: { matchLabels: { app: web } }
  template:
    metadata: { labels: { app: web } }
    spec:
      containers:
        - name: app
          image: example/web
          resources:
            requests: { cpu: 500m, memory: 256Mi }
---
apiVersion: apps/v1
kind: Deployment
metadata: { name: api }
spec:
  replicas: 4
  selector: { matchLabels: { app: api } }
  template:
    metadata: { labels: { app: api } }
    spec:
      containers:
        - name: app
          image: example/api
          resources:
            requests: { cpu: 500m, memory: 512Mi }
---
apiVersion: autoscaling/v2
kind: HorizontalPodAutoscaler
metadata: { name: api }
spec:
  scaleTargetRef: { apiVersion: apps/v1, kind: Deployment, name: api }
  minReplicas: 4
  maxReplicas: 12
  metrics:
    - type: Resource
      resource: { name: cpu, target: { type: Utilization, averageUtilization: 60 } }
