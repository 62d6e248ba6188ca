# An HPA and a VPA both act on CPU, and replicas ratchet upward at constant load.
apiVersion: scalescope/v1
kind: Scenario
metadata: { name: hpa-and-vpa-fight }
spec:
  duration: 14d
  cluster:
    systemPods: perNode
    nodePools:
      - { name: default-pool, machineType: e2-standard-4, nodes: 2 }
  apps:
    render: { load: 150, cpuPerRequest: 10ms, memory: 128Mi, startup: 20s }
  expect:
    - { at: 1h, series: replicas/render, equals: 6 }
    - { at: 14d, series: replicas/render, atLeast: 16 }
---
apiVersion: apps/v1
kind: Deployment
metadata: { name: render }
spec:
  replicas: 6
  selector: { matchLabels: { app: render } }
  template:
    metadata: { labels: { app: render } }
    spec:
      containers:
        - name: app
          image: example/render
          resources: { requests: { cpu: 500m, memory: 256Mi } }
---
apiVersion: autoscaling/v2
kind: HorizontalPodAutoscaler
metadata: { name: render }
spec:
  scaleTargetRef: { apiVersion: apps/v1, kind: Deployment, name: render }
  minReplicas: 2
  maxReplicas: 30
  metrics:
    - type: Resource
      resource: { name: cpu, target: { type: Utilization, averageUtilization: 50 } }
---
apiVersion: autoscaling.k8s.io/v1
kind: VerticalPodAutoscaler
metadata: { name: render }
spec:
  targetRef: { apiVersion: apps/v1, kind: Deployment, name: render }
  updatePolicy: { updateMode: Recreate }
  resourcePolicy:
    containerPolicies:
      - { containerName: '*', controlledResources: [cpu] }
