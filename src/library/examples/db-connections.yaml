# Each pod holds 10 of the database's 100 connections. Ten pods could serve the rush, but the HPA adds more, and those fail
# their share of the requests. With 5 connections for each pod, all are served again.
apiVersion: scalescope/v1
kind: Scenario
metadata: { name: db-connections }
spec:
  duration: 15m
  cluster:
    systemPods: perNode
    nodePools:
      - { name: default-pool, machineType: e2-standard-4, nodes: 3, autoscaling: { minNodes: 3, maxNodes: 5 } }
  apps:
    web: { load: 210, cpuPerRequest: 10ms, memory: 300Mi, startup: 10s, calls: [{ to: db, connections: 10 }] }
  backends:
    db: { maxRps: 2000, maxConnections: 100, latency: 5ms }
  timeline:
    - { at: 1m, load: { app: web, to: 500, over: 3m } }
    - { at: 10m, app: { name: web, calls: [{ to: db, connections: 5 }] } }
  expect:
    - { at: 2m, series: servedPercent/web, atLeast: 99.9 }
    - { at: 6m, series: readyPods/web, atLeast: 15 }
    - { at: 6m, series: servedPercent/web, atMost: 67 }
    - { at: 12m, series: readyPods/web, atLeast: 15 }
    - { at: 12m, series: servedPercent/web, atLeast: 99.9 }
---
apiVersion: apps/v1
kind: Deployment
metadata: { name: web }
spec:
  replicas: 7
  selector: { matchLabels: { app: web } }
  template:
    metadata: { labels: { app: web } }
    spec:
      containers:
        - name: app
          image: example/web
          resources:
            requests: { cpu: 500m, memory: 512Mi }
---
apiVersion: autoscaling/v2
kind: HorizontalPodAutoscaler
metadata: { name: web }
spec:
  scaleTargetRef: { apiVersion: apps/v1, kind: Deployment, name: web }
  minReplicas: 4
  maxReplicas: 20
  metrics:
    - type: Resource
      resource: { name: cpu, target: { type: Utilization, averageUtilization: 60 } }
