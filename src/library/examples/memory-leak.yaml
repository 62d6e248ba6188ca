# A leak takes pods to their memory limit again and again, and an HPA on CPU cannot help.
apiVersion: scalescope/v1
kind: Scenario
metadata: { name: memory-leak }
spec:
  duration: 40m
  apps:
    web: { load: 90, noise: 3%, cpuPerRequest: 10ms, idleCpu: 10m, memory: 300Mi, startup: 30s }
  timeline:
    - { at: 1m, app: { name: web, leak: 60Mi } }
  expect:
    - { at: 4m, series: oomKills/web, equals: 0 }
    - { at: 6m, series: oomKills/web, atLeast: 3 }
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
            requests: { cpu: 500m, memory: 512Mi }
            limits: { memory: 512Mi }
---
apiVersion: autoscaling/v2
kind: HorizontalPodAutoscaler
metadata: { name: web }
spec:
  scaleTargetRef: { apiVersion: apps/v1, kind: Deployment, name: web }
  minReplicas: 3
  maxReplicas: 10
  metrics:
    - type: Resource
      resource: { name: cpu, target: { type: Utilization, averageUtilization: 70 } }
