# A taint keeps pods out and a node selector keeps pods in. A pool of one team needs both.
apiVersion: scalescope/v1
kind: Scenario
metadata: { name: dedicated-pool }
spec:
  duration: 30m
  cluster:
    nodePools:
      - { name: general, machineType: e2-standard-4, nodes: 2, autoscaling: { minNodes: 1, maxNodes: 4 } }
      - name: data
        machineType: e2-standard-4
        nodes: 0
        autoscaling: { minNodes: 0, maxNodes: 4 }
        labels: { team: data }
        taints: [{ key: team, value: data, effect: NoSchedule }]
  apps:
    web: { load: 120, noise: 3%, cpuPerRequest: 10ms, idleCpu: 10m, memory: 400Mi, startup: 15s }
    reports: { idleCpu: 900m, memory: 1500Mi, startup: 10s }
  timeline:
    # The pods ask for the pool's label, but do not tolerate its taint, so no node is added.
    - { at: 1m, scale: { app: reports, replicas: 4 } }
    - at: 4m
      patch:
        kind: Deployment
        name: reports
        patch: { spec: { template: { spec: { tolerations: [{ key: team, value: data, effect: NoSchedule }] } } } }
    - { at: 14m, scale: { app: reports, replicas: 0 } }
  expect:
    - { at: 3m, series: pendingPods, equals: 4 }
    - { at: 3m, series: nodes/data, equals: 0 }
    - { at: 13m, series: readyPods/reports, equals: 4 }
    - { at: 30m, series: nodes/data, equals: 0 }
---
apiVersion: apps/v1
kind: Deployment
metadata: { name: web }
spec:
  replicas: 4
  selector: { matchLabels: { app: web } }
  template:
    metadata: { labels: { app: web } }
    spec:
      containers:
        - name: app
          image: example/web
          resources:
            requests: { cpu: 500m, memory: 768Mi }
---
apiVersion: autoscaling/v2
kind: HorizontalPodAutoscaler
metadata: { name: web }
spec:
  scaleTargetRef: { apiVersion: apps/v1, kind: Deployment, name: web }
  minReplicas: 2
  maxReplicas: 20
  metrics:
    - type: Resource
      resource: { name: cpu, target: { type: Utilization, averageUtilization: 60 } }
---
apiVersion: apps/v1
kind: Deployment
metadata: { name: reports }
spec:
  replicas: 0
  selector: { matchLabels: { app: reports } }
  template:
    metadata: { labels: { app: reports } }
    spec:
      nodeSelector: { team: data }
      containers:
        - name: app
          image: example/reports
          resources:
            requests: { cpu: 1200m, memory: 2Gi }
