# All five autoscalers through a week of days and nights. Play it as fast as possible.
apiVersion: scalescope/v1
kind: Scenario
metadata: { name: a-week }
spec:
  duration: 7d
  history: 3d
  cluster:
    autoProvisioning: true
    resourceLimits: { cpu: 128, memory: 512Gi }
    nodePools:
      - { name: default-pool, machineType: e2-standard-4, nodes: 3, autoscaling: { minNodes: 1, maxNodes: 10 } }
  apps:
    web: { load: { daily: { min: 100, max: 900 } }, noise: 3%, cpuPerRequest: 10ms, memory: 600Mi, startup: 20s }
    api:
      load: { daily: { min: 40, max: 200 } }
      noise: 5%
      cpuPerRequest: 6ms
      memory: 300Mi
      memoryPerRequest: 2Mi
      startup: 15s
    encoder: { load: { daily: { min: 10, max: 70, peakAt: 20h } }, cpuPerRequest: 50ms, memory: 900Mi, startup: 30s }
    nightly: { idleCpu: 2500m, memory: 5Gi, runtime: 1h }
  expect:
    - { at: 14h, series: readyPods/web, atLeast: 25 }
    - { at: 1d2h30m, series: readyPods/nightly, equals: 3 }
    - { at: 7d, series: servedPercent/web, atLeast: 100 }
---
apiVersion: apps/v1
kind: Deployment
metadata: { name: web }
spec:
  replicas: 6
  selector: { matchLabels: { app: web } }
  template:
    metadata: { labels: { app: web } }
    spec:
      containers:
        - name: app
          image: example/web
          resources:
            requests: { cpu: 500m, memory: 1Gi }
            limits: { cpu: 1, memory: 1Gi }
---
apiVersion: autoscaling/v2
kind: HorizontalPodAutoscaler
metadata: { name: web }
spec:
  scaleTargetRef: { apiVersion: apps/v1, kind: Deployment, name: web }
  minReplicas: 3
  maxReplicas: 50
  metrics:
    - type: Resource
      resource: { name: cpu, target: { type: Utilization, averageUtilization: 60 } }
---
apiVersion: apps/v1
kind: Deployment
metadata: { name: api }
spec:
  replicas: 4
  selector: { matchLabels: { app: api } }
  template:
    metadata: { labels: { app: api } }
    spec:
      containers:
        - name: app
          image: example/api
          resources:
            requests: { cpu: 800m, memory: 1536Mi }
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
metadata: { name: encoder }
spec:
  replicas: 4
  selector: { matchLabels: { app: encoder } }
  template:
    metadata: { labels: { app: encoder } }
    spec:
      containers:
        - name: app
          image: example/encoder
          resources:
            requests: { cpu: 800m, memory: 2Gi }
---
apiVersion: autoscaling.gke.io/v1beta1
kind: MultidimPodAutoscaler
metadata: { name: encoder }
spec:
  scaleTargetRef: { apiVersion: apps/v1, kind: Deployment, name: encoder }
  goals:
    metrics:
      - type: Resource
        resource: { name: cpu, target: { type: Utilization, averageUtilization: 65 } }
  constraints:
    global: { minReplicas: 2, maxReplicas: 12 }
    containerControlledResources: [memory]
  policy: { updateMode: Auto }
---
apiVersion: batch/v1
kind: CronJob
metadata: { name: nightly }
spec:
  schedule: '0 2 * * *'
  jobTemplate:
    spec:
      parallelism: 3
      completions: 3
      template:
        spec:
          restartPolicy: OnFailure
          nodeSelector: { team: data }
          tolerations: [{ key: team, value: data, effect: NoSchedule }]
          containers:
            - name: app
              image: example/nightly
              resources:
                requests: { cpu: 3, memory: 6Gi }
