apiVersion: scalescope/v1
kind: Scenario
metadata: { name: blind-hpa }
spec:
  duration: 20m
  cluster:
    systemPods: perNode
    nodePools:
      - { name: main, machineType: e2-standard-4, nodes: 2 }
  apps:
    orders:
      load: 50
      cpuPerRequest: 10ms
      memory: 128Mi
      startup: 10s
      containers: { proxy: { idleCpu: 10m, memory: 20Mi } }
  timeline:
    - { at: 3m, load: { app: orders, to: 190, over: 4m } }
  challenge:
    id: blind-hpa
    title:
      en: The HPA that never moved
      ja: 動かない HPA
    summary:
      en: Lunchtime orders fail, and the replica count is flat.
      ja: 昼どきの注文が失敗しているのに、レプリカ数は横ばいです。
    story:
      en: '`orders` has an HPA that may go to 12 pods. Since last week’s release it has stayed at 3, and every lunchtime customers see errors. Get it scaling again.'
      ja: '`orders` には、12 個まで増やせる HPA があります。ところが先週のリリース以来ずっと 3 個のままで、昼になるたびにお客さんにエラーが出ています。もう一度スケールするように直してください。'
    notes:
      - at: 8m
        point: workload/orders
        say:
          en: The lunch rush, on three pods.
          ja: 昼のピークを 3 個の Pod で受けています。
    goal:
      - { served: 99.5 }
      - { latencyMs: 200 }
      - series: hpaMetric/orders
        atMost: 70
        from: 12m
        say:
          en: From 12:00 on, the HPA reads at most 70%
          ja: 12:00 以降、HPA の現在値を 70% 以下に保つ
      - series: readyPods/orders
        atMost: 6
        afterwards: { do: [{ load: { app: orders, to: 50 } }], wait: 20m }
        say:
          en: If the load then fell back, at most 6 pods would be left after 20 minutes
          ja: この後に負荷が元に戻れば、20 分後には Pod が 6 個以下になる
    hints:
      - en: What does the HPA read? Try `kubectl get hpa`.
        ja: HPA は何を読み取っているでしょう。`kubectl get hpa` を見てみてください。
      - en: Utilization is usage divided by requests, over every container of the pod. How many containers are there?
        ja: 使用率は、Pod 内のすべてのコンテナについて、使用量をリクエストで割った値です。コンテナはいくつありますか？
      - en: Open “Containers, limits and rollout” for `orders`, and give `proxy` a CPU request.
        ja: '`orders` の「コンテナ、制限、ロールアウト」を開き、`proxy` に CPU リクエストを設定してください。'
    solution:
      explain:
        en: The release added a sidecar, `proxy`, with no CPU request. One such container leaves utilization undefined for the whole workload, and the HPA stops. A request of 50m is enough.
        ja: リリースで追加されたサイドカー `proxy` に、CPU リクエストがありませんでした。そういうコンテナが 1 つでもあると、ワークロード全体の使用率が計算できず、HPA は止まります。50m のリクエストを付ければ十分です。
      do:
        - patch:
            kind: Deployment
            name: orders
            patch:
              { spec: { template: { spec: { containers: [{ name: proxy, resources: { requests: { cpu: 50m } } }] } } } }
    seal: 1xvqsrz
---
apiVersion: apps/v1
kind: Deployment
metadata: { name: orders }
spec:
  replicas: 3
  selector: { matchLabels: { app: orders } }
  template:
    metadata: { labels: { app: orders } }
    spec:
      containers:
        - name: app
          image: example/orders
          resources: { requests: { cpu: 300m, memory: 256Mi }, limits: { cpu: 500m } }
        - name: proxy
          image: example/proxy
---
apiVersion: autoscaling/v2
kind: HorizontalPodAutoscaler
metadata: { name: orders }
spec:
  scaleTargetRef: { apiVersion: apps/v1, kind: Deployment, name: orders }
  minReplicas: 3
  maxReplicas: 12
  metrics:
    - { type: Resource, resource: { name: cpu, target: { type: Utilization, averageUtilization: 60 } } }
