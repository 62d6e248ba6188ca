# The scheduler knows only zones that have a node, so a zone spread is met with every pod in one of them.
apiVersion: scalescope/v1
kind: Scenario
metadata: { name: spread-in-one-zone }
spec:
  duration: 20m
  cluster:
    systemPods: perNode
    zones: [us-central1-a, us-central1-b, us-central1-c]
    nodePools:
      - name: default-pool
        machineType: e2-standard-2
        nodes: { us-central1-a: 1 }
        autoscaling: { minNodes: 0, maxNodes: 3 }
  apps:
    tiles: { load: 30, cpuPerRequest: 10ms, memory: 100Mi, startup: 10s }
  expect:
    - { at: 20m, series: readyPods/tiles, equals: 6 }
    - { at: 20m, series: nodes, equals: 1 }
---
apiVersion: apps/v1
kind: Deployment
metadata: { name: tiles }
spec:
  replicas: 6
  selector: { matchLabels: { app: tiles } }
  template:
    metadata: { labels: { app: tiles } }
    spec:
      topologySpreadConstraints:
        - maxSkew: 1
          topologyKey: topology.kubernetes.io/zone
          whenUnsatisfiable: DoNotSchedule
          labelSelector: { matchLabels: { app: tiles } }
      containers:
        - name: app
          image: example/tiles
          resources: { requests: { cpu: 100m, memory: 128Mi } }
