# On Autopilot, cache asks for 100m with 4Gi and gets 616m, and web's 256Mi become 1Gi. The bill follows the pods. A node
# comes for the rush and goes after it, and batch gets Spot nodes for as long as it has pods.
apiVersion: scalescope/v1
kind: Scenario
metadata: { name: autopilot }
spec:
  duration: 45m
  cluster: { mode: autopilot }
  apps:
    web: { load: 200, noise: 3%, cpuPerRequest: 10ms, idleCpu: 10m, memory: 200Mi, startup: 20s }
    cache: { load: 100, cpuPerRequest: 1ms, memory: 3Gi }
    batch: { load: 0, idleCpu: 1500m, memory: 3Gi }
  timeline:
    - { at: 2m, load: { app: web, to: 1200, over: 5m, for: 13m } }
    - { at: 4m, scale: { app: batch, replicas: 4 } }
    - { at: 12m, scale: { app: batch, replicas: 0 } }
  expect:
    - { at: 1m, series: cpuRequested/cache, equals: 616 }
    - { at: 1m, series: memoryRequested/web, equals: 1024 }
    - { at: 1m, series: costPerHour, atLeast: 0.24, atMost: 0.25 }
    - { at: 11m, series: nodes, atLeast: 3 }
    - { at: 11m, series: servedPercent/web, atLeast: 100 }
    - { at: 45m, series: nodes, equals: 1 }
    - { at: 45m, series: costPerHour, atMost: 0.3 }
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
            requests: { cpu: 1, memory: 256Mi }
---
apiVersion: autoscaling/v2
kind: HorizontalPodAutoscaler
metadata: { name: web }
spec:
  scaleTargetRef: { apiVersion: apps/v1, kind: Deployment, name: web }
  minReplicas: 2
  maxReplicas: 30
  metrics:
    - type: Resource
      resource: { name: cpu, target: { type: Utilization, averageUtilization: 60 } }
---
apiVersion: apps/v1
kind: Deployment
metadata: { name: cache }
spec:
  replicas: 1
  selector: { matchLabels: { app: cache } }
  template:
    metadata: { labels: { app: cache } }
    spec:
      containers:
        - name: app
          image: example/cache
          resources:
            requests: { cpu: 100m, memory: 4Gi }
---
apiVersion: apps/v1
kind: Deployment
metadata: { name: batch }
spec:
  replicas: 0
  selector: { matchLabels: { app: batch } }
  template:
    metadata: { labels: { app: batch } }
    spec:
      nodeSelector: { cloud.google.com/gke-spot: 'true' }
      containers:
        - name: app
          image: example/batch
          resources:
            requests: { cpu: 2, memory: 4Gi }
