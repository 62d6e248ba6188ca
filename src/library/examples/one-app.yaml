# One turn of the loop: load raises CPU, the HPA adds pods, pods wait, and a node comes.
apiVersion: scalescope/v1
kind: Scenario
metadata: { name: one-app }
spec:
  duration: 30m
  cluster:
    systemPods: perNode
    nodePools:
      - { name: default-pool, machineType: e2-standard-4, nodes: 2, autoscaling: { minNodes: 2, maxNodes: 6 } }
  apps:
    web: { load: 200, noise: 2%, cpuPerRequest: 10ms, memory: 600Mi, startup: 15s }
  timeline:
    - { at: 30s, load: { app: web, to: 680, over: 30s } }
    - { at: 8m, load: { app: web, to: 200, over: 1m } }
  expect:
    - { at: 2m, series: pendingPods, atLeast: 1 }
    - { at: 4m30s, series: nodes, equals: 3 }
    - { at: 4m30s, series: pendingPods, equals: 0 }
    - { at: 30m, series: nodes, equals: 2 }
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
      resource: { name: cpu, target: { type: Utilization, averageUtilization: 70 } }
