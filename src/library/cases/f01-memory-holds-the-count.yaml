# Memory is under its target, yet nothing scales down: the largest proposal wins.
apiVersion: scalescope/v1
kind: Scenario
metadata: { name: memory-holds-the-count }
spec:
  duration: 20m
  cluster:
    systemPods: perNode
    nodePools:
      - { name: default-pool, machineType: e2-standard-2, nodes: 2 }
  apps:
    carts: { load: 0, cpuPerRequest: 10ms, idleCpu: 10m, memory: 240Mi }
  expect:
    - { at: 20m, series: replicas/carts, equals: 5 }
---
apiVersion: apps/v1
kind: Deployment
metadata: { name: carts }
spec:
  replicas: 5
  selector: { matchLabels: { app: carts } }
  template:
    metadata: { labels: { app: carts } }
    spec:
      containers:
        - name: app
          image: example/carts
          resources: { requests: { cpu: 200m, memory: 400Mi } }
---
apiVersion: autoscaling/v2
kind: HorizontalPodAutoscaler
metadata: { name: carts }
spec:
  scaleTargetRef: { apiVersion: apps/v1, kind: Deployment, name: carts }
  minReplicas: 2
  maxReplicas: 10
  metrics:
    - type: Resource
      resource: { name: cpu, target: { type: Utilization, averageUtilization: 60 } }
    - type: Resource
      resource: { name: memory, target: { type: Utilization, averageUtilization: 70 } }
