# The five-minute window replays a fall in load five minutes late, so two scale-downs can be two minutes apart.
apiVersion: scalescope/v1
kind: Scenario
metadata: { name: window-is-no-cooldown }
spec:
  duration: 20m
  cluster:
    systemPods: perNode
    nodePools:
      - { name: default-pool, machineType: e2-standard-4, nodes: 2 }
  apps:
    feed: { load: 120, cpuPerRequest: 10ms, memory: 128Mi }
  timeline:
    - { at: 10m, load: { app: feed, to: 78 } }
    - { at: 12m, load: { app: feed, to: 36 } }
  expect:
    - { at: 14m30s, series: replicas/feed, equals: 12 }
    - { at: 16m, series: replicas/feed, equals: 8 }
    - { at: 18m, series: replicas/feed, equals: 4 }
---
apiVersion: apps/v1
kind: Deployment
metadata: { name: feed }
spec:
  replicas: 12
  selector: { matchLabels: { app: feed } }
  template:
    metadata: { labels: { app: feed } }
    spec:
      containers:
        - name: app
          image: example/feed
          resources: { requests: { cpu: 200m, memory: 256Mi } }
---
apiVersion: autoscaling/v2
kind: HorizontalPodAutoscaler
metadata: { name: feed }
spec:
  scaleTargetRef: { apiVersion: apps/v1, kind: Deployment, name: feed }
  minReplicas: 2
  maxReplicas: 20
  metrics:
    - type: Resource
      resource: { name: cpu, target: { type: Utilization, averageUtilization: 50 } }
