# Workers follow the backlog of a queue on cheap Spot nodes, which Google can take back.
apiVersion: scalescope/v1
kind: Scenario
metadata: { name: queue-on-spot }
spec:
  duration: 45m
  cluster:
    nodePools:
      - { name: default-pool, machineType: e2-standard-2, nodes: 1 }
      - { name: spot, machineType: e2-standard-4, spot: true, nodes: 1, autoscaling: { minNodes: 0, maxNodes: 8 } }
  apps:
    worker: { queue: true, load: 8, cpuPerRequest: 100ms, memory: 400Mi, startup: 10s }
  timeline:
    - { at: 1m, load: { app: worker, to: 90, for: 12m } }
    - { at: 9m, reclaim: { pool: spot, nodes: 2 } }
  expect:
    - { at: 8m, series: readyPods/worker, atLeast: 12 }
    - { at: 45m, series: backlog/worker, atMost: 0 }
---
apiVersion: apps/v1
kind: Deployment
metadata: { name: worker }
spec:
  replicas: 2
  selector: { matchLabels: { app: worker } }
  template:
    metadata: { labels: { app: worker } }
    spec:
      nodeSelector: { cloud.google.com/gke-spot: 'true' }
      containers:
        - name: app
          image: example/worker
          resources:
            requests: { cpu: 750m, memory: 512Mi }
---
apiVersion: autoscaling/v2
kind: HorizontalPodAutoscaler
metadata: { name: worker }
spec:
  scaleTargetRef: { apiVersion: apps/v1, kind: Deployment, name: worker }
  minReplicas: 2
  maxReplicas: 20
  metrics:
    - type: External
      external:
        metric: { name: 'pubsub.googleapis.com|subscription|num_undelivered_messages' }
        target: { type: AverageValue, averageValue: 300 }
