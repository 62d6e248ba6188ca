# A regional cluster loses one of its three zones for a quarter of an hour.
apiVersion: scalescope/v1
kind: Scenario
metadata: { name: zone-outage }
spec:
  duration: 45m
  cluster:
    zones: [us-central1-a, us-central1-b, us-central1-c]
    systemPods: perNode
    nodePools:
      - { name: regional, machineType: e2-standard-4, nodes: 1, autoscaling: { minNodes: 1, maxNodes: 3 } }
  apps:
    web: { load: 500, noise: 3%, cpuPerRequest: 10ms, idleCpu: 10m, memory: 500Mi, startup: 20s }
  timeline:
    - { at: 2m, loseZone: { zone: us-central1-b, for: 15m } }
  expect:
    - { at: 2m30s, series: servedPercent/web, atMost: 70 }
    - { at: 12m, series: servedPercent/web, atLeast: 100 }
    - { at: 12m, series: readyPods/web, atLeast: 12 }
---
apiVersion: apps/v1
kind: Deployment
metadata: { name: web }
spec:
  replicas: 12
  selector: { matchLabels: { app: web } }
  template:
    metadata: { labels: { app: web } }
    spec:
      topologySpreadConstraints:
        - maxSkew: 1
          topologyKey: topology.kubernetes.io/zone
          whenUnsatisfiable: ScheduleAnyway
          labelSelector: { matchLabels: { app: web } }
      containers:
        - name: app
          image: example/web
          resources:
            requests: { cpu: 700m, memory: 1Gi }
            limits: { cpu: 1, memory: 1Gi }
---
apiVersion: autoscaling/v2
kind: HorizontalPodAutoscaler
metadata: { name: web }
spec:
  scaleTargetRef: { apiVersion: apps/v1, kind: Deployment, name: web }
  minReplicas: 6
  maxReplicas: 30
  metrics:
    - type: Resource
      resource: { name: cpu, target: { type: Utilization, averageUtilization: 60 } }
