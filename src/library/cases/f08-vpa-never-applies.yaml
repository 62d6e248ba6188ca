# The VPA recommends more CPU but never applies it: it evicts only when minReplicas pods are alive.
apiVersion: scalescope/v1
kind: Scenario
metadata: { name: vpa-never-applies }
spec:
  duration: 30m
  cluster:
    systemPods: perNode
    nodePools:
      - { name: default-pool, machineType: e2-standard-2, nodes: 1 }
  apps:
    cron-ui: { idleCpu: 400m, memory: 128Mi, startup: 20s }
  expect:
    - { at: 30m, series: vpaCpuTarget/cron-ui, atLeast: 401 }
    - { at: 30m, series: cpuRequested/cron-ui, equals: 100 }
---
apiVersion: apps/v1
kind: Deployment
metadata: { name: cron-ui }
spec:
  replicas: 1
  selector: { matchLabels: { app: cron-ui } }
  template:
    metadata: { labels: { app: cron-ui } }
    spec:
      containers:
        - name: app
          image: example/cron-ui
          resources: { requests: { cpu: 100m, memory: 256Mi } }
---
apiVersion: autoscaling.k8s.io/v1
kind: VerticalPodAutoscaler
metadata: { name: cron-ui }
spec:
  targetRef: { apiVersion: apps/v1, kind: Deployment, name: cron-ui }
  updatePolicy: { updateMode: Recreate, minReplicas: 2 }
