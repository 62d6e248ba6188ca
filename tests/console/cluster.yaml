# A cluster with every kind, and pods in every state. transcript.txt holds what real kubectl says of it.
apiVersion: scalescope/v1
kind: Scenario
metadata: { name: console }
spec:
  duration: 330s
  cluster:
    kubernetesVersion: 1.34.3
    systemPods: perNode
    nodePools:
      - { name: main, machineType: e2-standard-4, nodes: 2, labels: { team: shop } }
      - name: gpu
        machineType: n1-standard-4
        nodes: 1
        gpu: { type: nvidia-tesla-t4, count: 1 }
      - name: lost
        machineType: e2-standard-2
        nodes: 1
        taints: [{ key: team, value: maps, effect: NoSchedule }]
  apps:
    web: { load: 60, cpuPerRequest: 10ms, memory: 100Mi }
    leaky: { memory: 100Mi }
    slow: { shutdown: 5m }
    once: { runtime: 1m }
    batch: { runtime: 20m }
    often: { runtime: 4m }
  timeline:
    - { at: 4m, app: { name: leaky, memory: 300Mi } }
    - { at: 4m, failNode: { pool: lost } }
    - { at: 5m, restart: { app: slow } }
    - { at: 5m, restart: { app: big } }
    - { at: 5m, cordon: { pool: gpu } }
    - { at: 328s, scale: { app: shop/db, replicas: 3 } }
---
apiVersion: apps/v1
kind: Deployment
metadata: { name: web, labels: { tier: front, app: web } }
spec:
  replicas: 2
  selector: { matchLabels: { app: web } }
  template:
    metadata:
      labels: { app: web }
      annotations: { cluster-autoscaler.kubernetes.io/safe-to-evict: 'true' }
    spec:
      priorityClassName: high
      initContainers:
        - { name: setup, image: example/setup }
        - {
            name: proxy,
            image: example/proxy,
            restartPolicy: Always,
            resources: { requests: { cpu: 50m, memory: 64M } },
          }
      containers:
        - name: app
          image: example/web
          ports: [{ containerPort: 8080 }]
          resources: { requests: { cpu: 0.5, memory: 0.5Gi }, limits: { cpu: 1, memory: 1024Mi } }
      topologySpreadConstraints:
        - maxSkew: 1
          topologyKey: kubernetes.io/hostname
          whenUnsatisfiable: ScheduleAnyway
          labelSelector: { matchLabels: { app: web } }
---
apiVersion: apps/v1
kind: Deployment
metadata: { name: big }
spec:
  replicas: 2
  strategy: { rollingUpdate: { maxSurge: 1, maxUnavailable: 0 } }
  selector:
    matchLabels: { size: big, app: big }
    matchExpressions: [{ key: kind, operator: In, values: [b, a] }]
  template:
    metadata: { labels: { app: big, size: big, kind: a } }
    spec:
      containers: [{ name: app, image: example/big, resources: { requests: { cpu: 5000m } } }]
      tolerations:
        - { key: spot, operator: Exists, effect: NoExecute, tolerationSeconds: 60 }
        - { key: disk, value: ssd }
      affinity:
        nodeAffinity:
          requiredDuringSchedulingIgnoredDuringExecution:
            nodeSelectorTerms: [{ matchExpressions: [{ key: team, operator: In, values: [shop] }] }]
---
apiVersion: apps/v1
kind: Deployment
metadata: { name: leaky }
spec:
  strategy: { type: Recreate }
  selector: { matchLabels: { app: leaky } }
  template:
    metadata: { labels: { app: leaky } }
    spec:
      containers:
        - { name: app, image: example/leaky, resources: { limits: { cpu: 100m, memory: 200Mi } } }
        - { name: log, image: example/log, readinessProbe: { initialDelaySeconds: 5, tcpSocket: { port: 80 } } }
      volumes: [{ name: scratch, emptyDir: {} }]
---
apiVersion: apps/v1
kind: Deployment
metadata: { name: slow }
spec:
  selector: { matchLabels: { app: slow } }
  template:
    metadata: { labels: { app: slow } }
    spec:
      terminationGracePeriodSeconds: 600
      containers: [{ name: app, image: example/slow, resources: { limits: { nvidia.com/gpu: 1 } } }]
      nodeSelector: { cloud.google.com/gke-nodepool: gpu }
  strategy: { rollingUpdate: { maxSurge: 0, maxUnavailable: 1 } }
---
apiVersion: apps/v1
kind: StatefulSet
metadata: { name: db, namespace: shop }
spec:
  replicas: 1
  selector: { matchLabels: { app: db } }
  template:
    metadata: { labels: { app: db } }
    spec: { containers: [{ name: db, image: example/db }] }
---
apiVersion: apps/v1
kind: Deployment
metadata: { name: greedy, namespace: shop }
spec:
  selector: { matchLabels: { app: greedy } }
  template:
    metadata: { labels: { app: greedy } }
    spec: { containers: [{ name: app, image: example/greedy, resources: { limits: { cpu: 2 } } }] }
---
apiVersion: apps/v1
kind: StatefulSet
metadata: { name: cache }
spec:
  selector: { matchLabels: { app: cache } }
  template:
    metadata: { labels: { app: cache } }
    spec: { containers: [{ name: cache, image: example/cache }] }
---
apiVersion: apps/v1
kind: DaemonSet
metadata: { name: agent }
spec:
  selector: { matchLabels: { app: agent } }
  template:
    metadata: { labels: { app: agent } }
    spec:
      nodeSelector: { team: shop }
      containers: [{ name: agent, image: example/agent, resources: { requests: { cpu: 10m, memory: 20M } } }]
---
apiVersion: batch/v1
kind: Job
metadata: { name: once }
spec:
  template:
    spec: { restartPolicy: Never, containers: [{ name: work, image: example/work }] }
---
apiVersion: batch/v1
kind: Job
metadata: { name: batch }
spec:
  parallelism: 2
  template:
    spec: { restartPolicy: OnFailure, containers: [{ name: work, image: example/work }] }
---
apiVersion: batch/v1
kind: Job
metadata: { name: held }
spec:
  suspend: true
  completions: 4
  template:
    metadata: { labels: { task: held, task-group: late } }
    spec: { restartPolicy: Never, containers: [{ name: work, image: example/work }] }
---
apiVersion: batch/v1
kind: CronJob
metadata: { name: often, labels: { tier: back } }
spec:
  schedule: '*/5 * * * *'
  concurrencyPolicy: Forbid
  jobTemplate:
    spec:
      template:
        spec: { restartPolicy: Never, containers: [{ name: work, image: example/work }] }
---
apiVersion: v1
kind: Pod
metadata: { name: bare }
spec:
  nodeSelector: { kubernetes.io/hostname: main-1 }
  containers: [{ name: shell, image: example/shell }]
---
apiVersion: autoscaling/v2
kind: HorizontalPodAutoscaler
metadata: { name: web }
spec:
  scaleTargetRef: { apiVersion: apps/v1, kind: Deployment, name: web }
  minReplicas: 2
  maxReplicas: 10
  metrics:
    - { type: Resource, resource: { name: cpu, target: { type: Utilization, averageUtilization: 60 } } }
    - { type: Resource, resource: { name: memory, target: { type: AverageValue, averageValue: 0.5Gi } } }
    - type: ContainerResource
      containerResource: { name: cpu, container: app, target: { type: Utilization, averageUtilization: 80 } }
    - { type: Pods, pods: { metric: { name: requests }, target: { type: AverageValue, averageValue: 1000 } } }
  behavior:
    scaleDown: { policies: [{ type: Pods, value: 1, periodSeconds: 60 }] }
---
apiVersion: autoscaling/v2
kind: HorizontalPodAutoscaler
metadata: { name: big }
spec:
  scaleTargetRef: { apiVersion: apps/v1, kind: Deployment, name: big }
  maxReplicas: 2
  metrics:
    - { type: External, external: { metric: { name: queue }, target: { type: AverageValue, averageValue: 30 } } }
    - type: Object
      object:
        metric: { name: hits }
        describedObject: { apiVersion: networking.k8s.io/v1, kind: Ingress, name: front }
        target: { type: Value, value: 2k }
---
apiVersion: autoscaling.k8s.io/v1
kind: VerticalPodAutoscaler
metadata: { name: web }
spec:
  targetRef: { apiVersion: apps/v1, kind: Deployment, name: web }
  updatePolicy: { updateMode: 'Off' }
  resourcePolicy: { containerPolicies: [{ containerName: app, controlledResources: [cpu, memory] }] }
---
apiVersion: policy/v1
kind: PodDisruptionBudget
metadata: { name: web }
spec: { minAvailable: 50%, selector: { matchLabels: { app: web } } }
---
apiVersion: policy/v1
kind: PodDisruptionBudget
metadata: { name: big }
spec: { maxUnavailable: 1, selector: { matchLabels: { app: big } } }
---
apiVersion: scheduling.k8s.io/v1
kind: PriorityClass
metadata: { name: high }
value: 1000
---
apiVersion: v1
kind: LimitRange
metadata: { name: bounds, namespace: shop }
spec:
  limits:
    - { type: Container, max: { cpu: 2 }, default: { memory: 256Mi }, defaultRequest: { cpu: 0.1 } }
---
apiVersion: v1
kind: ResourceQuota
metadata: { name: team, namespace: shop }
spec: { hard: { pods: 10, requests.cpu: 1, limits.memory: 2G } }
