# One kube-system pod without a disruption budget holds its node until it is an hour old.
apiVersion: scalescope/v1
kind: Scenario
metadata: { name: system-pod-holds-node }
spec:
  duration: 80m
  cluster:
    systemPods: perNode
    nodePools:
      - { name: main, machineType: e2-standard-4, nodes: 1 }
      - { name: burst, machineType: e2-standard-2, nodes: 1, autoscaling: { minNodes: 0, maxNodes: 4 } }
  apps:
    kube-system/dns-cache: { idleCpu: 20m, memory: 60Mi, startOn: [main, burst] }
  expect:
    - { at: 30m, series: nodes/burst, equals: 1 }
    - { at: 1h, series: nodes/burst, equals: 1 }
    - { at: 80m, series: nodes/burst, equals: 0 }
---
apiVersion: apps/v1
kind: Deployment
metadata: { name: dns-cache, namespace: kube-system }
spec:
  replicas: 2
  selector: { matchLabels: { app: dns-cache } }
  template:
    metadata: { labels: { app: dns-cache } }
    spec:
      containers:
        - name: app
          image: example/dns-cache
          resources: { requests: { cpu: 100m, memory: 128Mi } }
