# Pods that are Ready while still warming up look like load, and drive a rollout to the maximum.
apiVersion: scalescope/v1
kind: Scenario
metadata: { name: startup-cpu-runaway }
spec:
  duration: 25m
  cluster:
    systemPods: perNode
    nodePools:
      - { name: default-pool, machineType: e2-standard-8, nodes: 4 }
  apps:
    billing: { load: 75, cpuPerRequest: 10ms, memory: 128Mi, startup: 5s, startupCpu: 1000m, warmup: 120s }
  timeline:
    - { at: 2m, restart: { app: billing } }
  expect:
    - { at: 2m, series: replicas/billing, equals: 3 }
    - { at: 4m30s, series: replicas/billing, equals: 15 }
    - { at: 25m, series: replicas/billing, equals: 3 }
---
apiVersion: apps/v1
kind: Deployment
metadata: { name: billing }
spec:
  replicas: 3
  selector: { matchLabels: { app: billing } }
  strategy: { rollingUpdate: { maxSurge: 1, maxUnavailable: 0 } }
  template:
    metadata: { labels: { app: billing } }
    spec:
      containers:
        - name: app
          image: example/billing
          resources: { requests: { cpu: 500m, memory: 256Mi } }
---
apiVersion: autoscaling/v2
kind: HorizontalPodAutoscaler
metadata: { name: billing }
spec:
  scaleTargetRef: { apiVersion: apps/v1, kind: Deployment, name: billing }
  minReplicas: 3
  maxReplicas: 15
  metrics:
    - type: Resource
      resource: { name: cpu, target: { type: Utilization, averageUtilization: 60 } }
