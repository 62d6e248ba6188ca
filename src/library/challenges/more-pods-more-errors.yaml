apiVersion: scalescope/v1
kind: Scenario
metadata: { name: more-pods-more-errors }
spec:
  duration: 30m
  cluster:
    systemPods: perNode
    nodePools:
      - { name: main, machineType: e2-standard-4, nodes: 2, autoscaling: { minNodes: 2, maxNodes: 6 } }
  apps:
    checkout: { load: 150, cpuPerRequest: 10ms, memory: 300Mi, startup: 10s, calls: [{ to: db, connections: 10 }] }
  backends:
    db: { maxRps: 2000, maxConnections: 100, latency: 5ms }
  timeline:
    - { at: 1m, load: { app: checkout, to: 600, over: 5m } }
    - { at: 18m, load: { app: checkout, to: 150, over: 1m } }
  challenge:
    id: more-pods-more-errors
    title:
      en: More pods, more errors
      ja: Pod が増えるほどエラーが増える
    summary:
      en: The HPA is doing its job, and each new pod makes it worse.
      ja: HPA は正しく動いているのに、Pod が増えるたびに悪化します。
    story:
      en: It is 4:00, and you are paged. A sale has begun, the HPA of `checkout` is adding pods, and the errors rise with them. The sale ends at 18:00, and the HPA must then scale down as usual.
      ja: '4:00、アラートを受けました。セールが始まり、`checkout` の HPA が Pod を増やしていますが、エラーも一緒に増えています。セールは 18:00 に終わります。その後は、HPA がいつもどおりスケールダウンする必要があります。'
    onCall: { from: 4m }
    goal:
      - { served: 95 }
      - { cost: 0.18 }
      - series: hpaMetric/checkout
        atLeast: 40
        atMost: 70
        from: 27m
        say:
          en: From 27:00 on, the HPA reads 40% to 70%
          ja: '27:00 以降、HPA の読み取り値が 40〜70% である'
      - series: servedPercent/checkout
        atLeast: 99.5
        afterwards: { do: [{ load: { app: checkout, to: 600 } }], wait: 10m }
        say:
          en: If another sale followed, at least 99.5% of it would be served 10 minutes in
          ja: この後に再びセールがあっても、10 分後の処理率が 99.5% 以上になる
    hints:
      - en: The pods have CPU to spare. Select `db`, and see what has run out.
        ja: Pod の CPU には余裕があります。`db` を選択して、何が足りないのかを見てみましょう。
      - en: Each pod holds 10 of the database’s 100 connections. What happens to the eleventh?
        ja: 各 Pod は、データベースの 100 本の接続のうち 10 本を使います。11 個目の Pod はどうなるでしょう？
      - en: Lower the maximum of the HPA to 10.
        ja: HPA の最大レプリカ数を 10 に下げてください。
    solution:
      explain:
        en: Only ten pods can get their connections. The others are Ready, take their share of the requests, and fail it. Ten pods run above the HPA’s target, but they can serve the whole sale.
        ja: 接続を確保できる Pod は 10 個だけです。残りの Pod も Ready なのでリクエストを受け取り、それをすべて失敗させます。10 個では HPA の目標値を超えますが、セールの負荷はすべて処理できます。
      at: 4m
      do:
        - patch: { kind: HorizontalPodAutoscaler, name: checkout, patch: { spec: { maxReplicas: 10 } } }
    seal: 1wiljk2
---
apiVersion: apps/v1
kind: Deployment
metadata: { name: checkout }
spec:
  replicas: 5
  selector: { matchLabels: { app: checkout } }
  template:
    metadata: { labels: { app: checkout } }
    spec:
      containers:
        - name: app
          image: example/checkout
          resources: { requests: { cpu: 500m, memory: 512Mi }, limits: { cpu: 700m } }
---
apiVersion: autoscaling/v2
kind: HorizontalPodAutoscaler
metadata: { name: checkout }
spec:
  scaleTargetRef: { apiVersion: apps/v1, kind: Deployment, name: checkout }
  minReplicas: 4
  maxReplicas: 30
  metrics:
    - { type: Resource, resource: { name: cpu, target: { type: Utilization, averageUtilization: 60 } } }
