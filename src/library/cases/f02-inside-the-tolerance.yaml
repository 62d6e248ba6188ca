# CPU is over its target, yet nothing scales up until it leaves the 10% tolerance.
apiVersion: scalescope/v1
kind: Scenario
metadata: { name: inside-the-tolerance }
spec:
  duration: 20m
  cluster:
    systemPods: perNode
    nodePools:
      - { name: default-pool, machineType: e2-standard-8, nodes: 3 }
  apps:
    checkout: { load: 650, cpuPerRequest: 10ms, memory: 128Mi }
  timeline:
    - { at: 10m, load: { app: checkout, to: 700 } }
  expect:
    - { at: 10m, series: replicas/checkout, equals: 20 }
    - { at: 11m, series: replicas/checkout, equals: 24 }
    - { at: 20m, series: replicas/checkout, equals: 24 }
---
apiVersion: apps/v1
kind: Deployment
metadata: { name: checkout }
spec:
  replicas: 20
  selector: { matchLabels: { app: checkout } }
  template:
    metadata: { labels: { app: checkout } }
    spec:
      containers:
        - name: app
          image: example/checkout
          resources: { requests: { cpu: 500m, memory: 256Mi } }
---
apiVersion: autoscaling/v2
kind: HorizontalPodAutoscaler
metadata: { name: checkout }
spec:
  scaleTargetRef: { apiVersion: apps/v1, kind: Deployment, name: checkout }
  minReplicas: 2
  maxReplicas: 40
  metrics:
    - type: Resource
      resource: { name: cpu, target: { type: Utilization, averageUtilization: 60 } }
