# One container without a CPU request switches the whole HPA off.
apiVersion: scalescope/v1
kind: Scenario
metadata: { name: sidecar-without-request }
spec:
  duration: 15m
  cluster:
    systemPods: perNode
    nodePools:
      - { name: default-pool, machineType: e2-standard-4, nodes: 2 }
  apps:
    orders: { load: 150, cpuPerRequest: 10ms, memory: 128Mi, containers: { proxy: { idleCpu: 10m, memory: 20Mi } } }
  expect:
    - { at: 15m, series: replicas/orders, equals: 3 }
---
apiVersion: apps/v1
kind: Deployment
metadata: { name: orders }
spec:
  replicas: 3
  selector: { matchLabels: { app: orders } }
  template:
    metadata: { labels: { app: orders } }
    spec:
      containers:
        - name: app
          image: example/orders
          resources: { requests: { cpu: 300m, memory: 256Mi } }
        - name: proxy
          image: example/proxy
---
apiVersion: autoscaling/v2
kind: HorizontalPodAutoscaler
metadata: { name: orders }
spec:
  scaleTargetRef: { apiVersion: apps/v1, kind: Deployment, name: orders }
  minReplicas: 3
  maxReplicas: 12
  metrics:
    - type: Resource
      resource: { name: cpu, target: { type: Utilization, averageUtilization: 60 } }
