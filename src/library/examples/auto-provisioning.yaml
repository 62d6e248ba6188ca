# No pool suits the new pods, so auto-provisioning makes pools for them, and deletes them afterwards.
apiVersion: scalescope/v1
kind: Scenario
metadata: { name: auto-provisioning }
spec:
  duration: 35m
  cluster:
    autoProvisioning: true
    resourceLimits: { cpu: 96, memory: 384Gi, nvidia-l4: 2 }
    nodePools:
      - { name: default-pool, machineType: e2-standard-2, nodes: 2 }
  apps:
    web: { load: 60, noise: 3%, cpuPerRequest: 10ms, memory: 300Mi, startup: 10s }
    batch: { idleCpu: 1700m, memory: 4Gi, startup: 10s }
    trainer: { idleCpu: 1500m, memory: 6Gi, startup: 30s }
  timeline:
    - { at: 1m, scale: { app: batch, replicas: 5 } }
    - { at: 5m, scale: { app: trainer, replicas: 1 } }
    - { at: 12m, scale: { app: batch, replicas: 0 } }
    - { at: 12m, scale: { app: trainer, replicas: 0 } }
  expect:
    - { at: 11m, series: readyPods/batch, equals: 5 }
    - { at: 11m, series: readyPods/trainer, equals: 1 }
    - { at: 35m, series: nodes, equals: 2 }
---
apiVersion: apps/v1
kind: Deployment
metadata: { name: web }
spec:
  replicas: 3
  selector: { matchLabels: { app: web } }
  template:
    metadata: { labels: { app: web } }
    spec:
      containers:
        - name: app
          image: example/web
          resources:
            requests: { cpu: 400m, memory: 512Mi }
---
apiVersion: apps/v1
kind: Deployment
metadata: { name: batch }
spec:
  replicas: 0
  selector: { matchLabels: { app: batch } }
  template:
    metadata: { labels: { app: batch } }
    spec:
      nodeSelector: { team: data }
      tolerations: [{ key: team, value: data, effect: NoSchedule }]
      containers:
        - name: app
          image: example/batch
          resources:
            requests: { cpu: 2, memory: 6Gi }
---
apiVersion: apps/v1
kind: Deployment
metadata: { name: trainer }
spec:
  replicas: 0
  selector: { matchLabels: { app: trainer } }
  template:
    metadata: { labels: { app: trainer } }
    spec:
      nodeSelector: { cloud.google.com/gke-accelerator: nvidia-l4 }
      tolerations: [{ key: nvidia.com/gpu, operator: Exists }]
      containers:
        - name: app
          image: example/trainer
          resources:
            requests: { cpu: 2, memory: 8Gi }
            limits: { nvidia.com/gpu: 1 }
