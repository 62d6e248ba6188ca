# Applying a manifest that says `replicas: 2` throws away the HPA's replicas.
apiVersion: scalescope/v1
kind: Scenario
metadata: { name: deploy-resets-replicas }
spec:
  duration: 12m
  cluster:
    systemPods: perNode
    nodePools:
      - { name: default-pool, machineType: e2-standard-4, nodes: 2 }
  apps:
    web: { load: 210, cpuPerRequest: 10ms, memory: 128Mi, startup: 5s }
  timeline:
    - at: 5m
      apply:
        apiVersion: apps/v1
        kind: Deployment
        metadata: { name: web }
        spec:
          replicas: 2
          selector: { matchLabels: { app: web } }
          template:
            metadata: { labels: { app: web } }
            spec:
              containers:
                - name: app
                  image: example/web
                  resources: { requests: { cpu: 250m, memory: 256Mi }, limits: { cpu: 500m } }
  expect:
    - { at: 4m, series: replicas/web, equals: 14 }
    - { at: 5m, series: replicas/web, equals: 2 }
    - { at: 5m10s, series: servedPercent/web, atMost: 50 }
    - { at: 12m, series: replicas/web, equals: 14 }
---
apiVersion: apps/v1
kind: Deployment
metadata: { name: web }
spec:
  replicas: 14
  selector: { matchLabels: { app: web } }
  template:
    metadata: { labels: { app: web } }
    spec:
      containers:
        - name: app
          image: example/web
          resources: { requests: { cpu: 250m, memory: 256Mi }, limits: { cpu: 500m } }
---
apiVersion: autoscaling/v2
kind: HorizontalPodAutoscaler
metadata: { name: web }
spec:
  scaleTargetRef: { apiVersion: apps/v1, kind: Deployment, name: web }
  minReplicas: 4
  maxReplicas: 30
  metrics:
    - type: Resource
      resource: { name: cpu, target: { type: Utilization, averageUtilization: 60 } }
