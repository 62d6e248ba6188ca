apiVersion: scalescope/v1
kind: Scenario
metadata: { name: runaway-rollout }
spec:
  duration: 30m
  cluster:
    systemPods: perNode
    nodePools:
      - { name: main, machineType: e2-standard-4, nodes: 2, autoscaling: { minNodes: 2, maxNodes: 6 } }
  apps:
    billing: { load: 75, cpuPerRequest: 10ms, memory: 128Mi, startup: 5s, startupCpu: 1000m, warmup: 120s }
  timeline:
    - { at: 8m, restart: { app: billing } }
    - { at: 20m, load: { app: billing, to: 140, over: 2m } }
  challenge:
    id: runaway-rollout
    title:
      en: The runaway rollout
      ja: 暴走するロールアウト
    summary:
      en: Every restart multiplies the pods by five.
      ja: 再起動のたびに、Pod が 5 倍に増えます。
    story:
      en: '`billing` is restarted at 8:00, and its HPA shoots to the maximum with no change in traffic. Calm it down. It must still scale for the real rise at 20:00.'
      ja: '`billing` は 8:00 に再起動されます。するとアクセスは変わらないのに、HPA が上限まで跳ね上がります。これを落ち着かせてください。ただし、20:00 からの本物の負荷増には、きちんとスケールする必要があります。'
    notes:
      - at: 11m
        point: workload/billing
        say:
          en: The same load, and 15 pods.
          ja: 負荷は同じなのに、Pod は 15 個です。
    goal:
      - { served: 99.5 }
      - { series: replicas/billing, atMost: 4, until: 20m }
      - { series: replicas/billing, atLeast: 5, from: 28m }
      - series: hpaMetric/billing
        atMost: 66
        from: 28m
        say:
          en: From 28:00 on, the HPA reads at most 66%
          ja: 28:00 以降、HPA の現在値を 66% 以下に保つ
      - series: readyPods/billing
        atMost: 4
        afterwards: { do: [{ load: { app: billing, to: 75 } }], wait: 20m }
        say:
          en: If the load then fell back, at most 4 pods would be left after 20 minutes
          ja: この後に負荷が元に戻れば、20 分後には Pod が 4 個以下になる
    hints:
      - en: Compare the CPU of a new pod with that of an old one.
        ja: 新しい Pod と古い Pod の CPU を比べてみてください。
      - en: A new pod burns CPU for two minutes while it warms up. The HPA ignores that only while the pod is not Ready.
        ja: 新しい Pod は、ウォームアップのために 2 分間 CPU を使い続けます。HPA がそれを無視してくれるのは、Pod が Ready でない間だけです。
      - en: Open “Containers, limits and rollout” for `billing`, and give its readiness probe an initial delay longer than the warm-up, say 140 seconds.
        ja: '`billing` の「コンテナ、制限、ロールアウト」を開き、Readiness プローブの「初回の遅延」をウォームアップより長くしてください。たとえば 140 秒です。'
    solution:
      explain:
        en: Pods that are Ready while still warming up look like load, and every pod that the HPA adds brings more of it. If they turn Ready only after the warm-up, the HPA sets their CPU aside.
        ja: ウォームアップ中なのに Ready になった Pod は、負荷がかかっているように見えます。しかも HPA が Pod を足すたびに、その見かけの負荷が増えます。ウォームアップが終わってから Ready になるようにすれば、HPA はその間の CPU を計算から外します。
      do:
        - patch:
            kind: Deployment
            name: billing
            patch:
              {
                spec:
                  { template: { spec: { containers: [{ name: app, readinessProbe: { initialDelaySeconds: 140 } }] } } },
              }
    seal: awyj3v
---
apiVersion: apps/v1
kind: Deployment
metadata: { name: billing }
spec:
  replicas: 3
  selector: { matchLabels: { app: billing } }
  strategy: { rollingUpdate: { maxSurge: 1, maxUnavailable: 0 } }
  template:
    metadata: { labels: { app: billing } }
    spec:
      containers:
        - name: app
          image: example/billing
          resources: { requests: { cpu: 500m, memory: 256Mi } }
---
apiVersion: autoscaling/v2
kind: HorizontalPodAutoscaler
metadata: { name: billing }
spec:
  scaleTargetRef: { apiVersion: apps/v1, kind: Deployment, name: billing }
  minReplicas: 3
  maxReplicas: 15
  metrics:
    - { type: Resource, resource: { name: cpu, target: { type: Utilization, averageUtilization: 60 } } }
