# A pod answers 16 prompts at once on its GPU, and uses almost no CPU. The HPA adds pods when prompts wait, and keeps them
# while they are busy. Each needs a new GPU node, and then two minutes to load the model.
apiVersion: scalescope/v1
kind: Scenario
metadata: { name: llm-on-gpus }
spec:
  duration: 45m
  cluster:
    systemPods: perNode
    parameters: { requestTimeoutSeconds: 30 }
    nodePools:
      - { name: gpu, machineType: g2-standard-8, nodes: 2, autoscaling: { minNodes: 1, maxNodes: 6 } }
  apps:
    llm:
      load: 5
      cpuPerRequest: 20ms
      waitPerRequest: 4s
      concurrency: 16
      memory: 12Gi
      startup: 2m
      metrics: { requests_waiting: backlog, requests_running: inFlight }
  timeline:
    - { at: 1m, load: { app: llm, to: 14, over: 1m, for: 19m } }
  expect:
    - { at: 30s, series: servedPercent/llm, atLeast: 99.9 }
    - { at: 3m, series: servedPercent/llm, atMost: 60 }
    - { at: 3m, series: pendingPods, atLeast: 2 }
    - { at: 15m, series: readyPods/llm, atLeast: 5 }
    - { at: 15m, series: servedPercent/llm, atLeast: 99.9 }
    - { at: 45m, series: nodes, equals: 2 }
---
apiVersion: apps/v1
kind: Deployment
metadata: { name: llm }
spec:
  replicas: 2
  selector: { matchLabels: { app: llm } }
  template:
    metadata: { labels: { app: llm } }
    spec:
      nodeSelector: { cloud.google.com/gke-accelerator: nvidia-l4 }
      tolerations: [{ key: nvidia.com/gpu, operator: Exists }]
      containers:
        - name: app
          image: example/llm
          resources:
            requests: { cpu: 4, memory: 16Gi }
            limits: { nvidia.com/gpu: 1 }
---
apiVersion: autoscaling/v2
kind: HorizontalPodAutoscaler
metadata: { name: llm }
spec:
  scaleTargetRef: { apiVersion: apps/v1, kind: Deployment, name: llm }
  minReplicas: 1
  maxReplicas: 6
  metrics:
    - type: Pods
      pods: { metric: { name: requests_waiting }, target: { type: AverageValue, averageValue: 5 } }
    - type: Pods
      pods: { metric: { name: requests_running }, target: { type: AverageValue, averageValue: 12 } }
