# The VPA has watched two apps for a week. One asks for far too much, and the other for too little.
apiVersion: scalescope/v1
kind: Scenario
metadata: { name: right-sizing }
spec:
  duration: 40m
  history: 7d
  cluster:
    systemPods: perNode
    nodePools:
      - { name: default-pool, machineType: e2-standard-4, nodes: 3, autoscaling: { minNodes: 1, maxNodes: 6 } }
  apps:
    api: { load: 150, noise: 15%, cpuPerRequest: 8ms, idleCpu: 10m, memory: 420Mi, startup: 20s }
    search: { load: 60, noise: 15%, cpuPerRequest: 12ms, idleCpu: 10m, memory: 700Mi, startup: 20s }
  expect:
    - { at: 20m, series: cpuRequested/api, atMost: 400 }
    - { at: 20m, series: cpuRequested/search, atLeast: 400 }
    - { at: 40m, series: nodes, atMost: 2 }
---
apiVersion: apps/v1
kind: Deployment
metadata: { name: api }
spec:
  replicas: 6
  selector: { matchLabels: { app: api } }
  template:
    metadata: { labels: { app: api } }
    spec:
      containers:
        - name: app
          image: example/api
          resources:
            requests: { cpu: 1500m, memory: 3Gi }
---
apiVersion: autoscaling.k8s.io/v1
kind: VerticalPodAutoscaler
metadata: { name: api }
spec:
  targetRef: { apiVersion: apps/v1, kind: Deployment, name: api }
  updatePolicy: { updateMode: Recreate }
---
apiVersion: policy/v1
kind: PodDisruptionBudget
metadata: { name: api }
spec:
  maxUnavailable: 1
  selector: { matchLabels: { app: api } }
---
apiVersion: apps/v1
kind: Deployment
metadata: { name: search }
spec:
  replicas: 2
  selector: { matchLabels: { app: search } }
  template:
    metadata: { labels: { app: search } }
    spec:
      containers:
        - name: app
          image: example/search
          resources:
            requests: { cpu: 150m, memory: 256Mi }
---
apiVersion: autoscaling.k8s.io/v1
kind: VerticalPodAutoscaler
metadata: { name: search }
spec:
  targetRef: { apiVersion: apps/v1, kind: Deployment, name: search }
  updatePolicy: { updateMode: InPlaceOrRecreate }
