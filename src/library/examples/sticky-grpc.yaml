# Clients keep their connections for an hour. The HPA adds pods, but the load stays on the three old ones, and the average
# looks fine. It evens out once the server closes each connection after 30 seconds.
apiVersion: scalescope/v1
kind: Scenario
metadata: { name: sticky-grpc }
spec:
  duration: 15m
  cluster:
    systemPods: perNode
    nodePools:
      - { name: default-pool, machineType: e2-standard-4, nodes: 3, autoscaling: { minNodes: 3, maxNodes: 5 } }
  apps:
    api: { load: 150, cpuPerRequest: 10ms, maxCpu: 1, connectionAge: 1h, memory: 300Mi, startup: 10s }
  timeline:
    - { at: 1m, load: { app: api, to: 450, over: 30s } }
    - { at: 10m, app: { name: api, connectionAge: 30s } }
  expect:
    - { at: 30s, series: servedPercent/api, atLeast: 99.9 }
    - { at: 5m, series: readyPods/api, atLeast: 5 }
    - { at: 5m, series: servedPercent/api, atMost: 75 }
    - { at: 12m, series: servedPercent/api, atLeast: 99.9 }
---
apiVersion: apps/v1
kind: Deployment
metadata: { name: api }
spec:
  replicas: 3
  selector: { matchLabels: { app: api } }
  template:
    metadata: { labels: { app: api } }
    spec:
      containers:
        - name: app
          image: example/api
          resources:
            requests: { cpu: 1, memory: 512Mi }
---
apiVersion: autoscaling/v2
kind: HorizontalPodAutoscaler
metadata: { name: api }
spec:
  scaleTargetRef: { apiVersion: apps/v1, kind: Deployment, name: api }
  minReplicas: 3
  maxReplicas: 12
  metrics:
    - type: Resource
      resource: { name: cpu, target: { type: Utilization, averageUtilization: 60 } }
