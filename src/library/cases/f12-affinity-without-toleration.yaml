# A pod that asks for a custom label, but does not tolerate the matching taint, gets no new pool.
apiVersion: scalescope/v1
kind: Scenario
metadata: { name: affinity-without-toleration }
spec:
  duration: 15m
  cluster:
    systemPods: perNode
    autoProvisioning: true
    resourceLimits: { cpu: 100, memory: 400Gi }
    nodePools:
      - name: infra
        machineType: e2-standard-2
        nodes: 1
        taints: [{ key: reserved, value: infra, effect: NoSchedule }]
  apps:
    router: { idleCpu: 200m, memory: 300Mi, startup: 10s }
  expect:
    - { at: 15m, series: pendingPods, equals: 1 }
    - { at: 15m, series: nodes, equals: 1 }
---
apiVersion: apps/v1
kind: Deployment
metadata: { name: router }
spec:
  replicas: 1
  selector: { matchLabels: { app: router } }
  template:
    metadata: { labels: { app: router } }
    spec:
      affinity:
        nodeAffinity:
          requiredDuringSchedulingIgnoredDuringExecution:
            nodeSelectorTerms:
              - matchExpressions: [{ key: team, operator: In, values: [maps] }]
      containers:
        - name: app
          image: example/router
          resources: { requests: { cpu: 500m, memory: 512Mi } }
