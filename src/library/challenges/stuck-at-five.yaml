apiVersion: scalescope/v1
kind: Scenario
metadata: { name: stuck-at-five }
spec:
  duration: 1h
  cluster:
    systemPods: perNode
    nodePools:
      - { name: main, machineType: e2-standard-2, nodes: 5, autoscaling: { minNodes: 1, maxNodes: 6 } }
  apps:
    carts: { load: 290, cpuPerRequest: 10ms, idleCpu: 10m, memory: 240Mi, startup: 10s }
  timeline:
    - { at: 5m, load: { app: carts, to: 20, over: 1m } }
  challenge:
    id: stuck-at-five
    title:
      en: Nobody is shopping
      ja: 誰もいないのに減らない
    summary:
      en: The traffic has gone, and the pods and nodes have not.
      ja: アクセスは去ったのに、Pod もノードも残ったままです。
    story:
      en: The sale ends at 5:00. An hour later `carts` still has five pods on five nodes, though both of its HPA’s metrics are under their targets. Bring the bill down without dropping the sale.
      ja: セールは 5:00 に終わります。1 時間たっても、`carts` は 5 台のノードで 5 個の Pod を動かしたままです。HPA の指標は 2 つとも目標値を下回っているのに、です。セール中のリクエストを落とさずに、料金を下げてください。
    notes:
      - at: 30m
        point: workload/carts
        say:
          en: Almost no load, and five pods.
          ja: 負荷はほとんどないのに、Pod は 5 個です。
    goal:
      - { served: 99.5 }
      - { series: replicas/carts, atMost: 2, from: 20m }
      - { cost: 0.24 }
      - series: servedPercent/carts
        atLeast: 99.5
        afterwards: { do: [{ load: { app: carts, to: 290 } }], wait: 10m }
        say:
          en: If another sale followed, at least 99.5% of it would be served 10 minutes in
          ja: この後に再びセールがあっても、10 分後の処理率が 99.5% 以上になる
    lockPools: true
    hints:
      - en: Select `carts` at 30:00, and read what each metric proposes.
        ja: 30:00 の時点で `carts` を選択し、それぞれの指標が何個を提案しているか読んでみてください。
      - en: The largest proposal wins. Does this app’s memory fall when its traffic does?
        ja: 採用されるのは最大の提案です。このアプリのメモリは、アクセスが減ると下がるでしょうか？
      - en: Remove the memory metric from the HPA.
        ja: HPA からメモリの指標を外してください。
    solution:
      explain:
        en: Memory sits at 60% against a target of 70%, and ceil(5 × 60 ÷ 70) is still 5. This memory does not follow traffic, so it holds the count for good. On CPU alone the HPA goes down to 2, and the CA removes three nodes.
        ja: メモリは目標値 70% に対して 60% ですが、ceil(5 × 60 ÷ 70) はやはり 5 です。このメモリはアクセスに連動しないので、いつまでも Pod の数を支えてしまいます。CPU だけにすれば HPA は 2 個まで減らし、CA がノードを 3 台削除します。
      do:
        - patch:
            kind: HorizontalPodAutoscaler
            name: carts
            patch:
              {
                spec:
                  {
                    metrics:
                      [
                        {
                          type: Resource,
                          resource: { name: cpu, target: { type: Utilization, averageUtilization: 60 } },
                        },
                      ],
                  },
              }
    seal: r65810
---
apiVersion: apps/v1
kind: Deployment
metadata: { name: carts }
spec:
  replicas: 5
  selector: { matchLabels: { app: carts } }
  template:
    metadata: { labels: { app: carts } }
    spec:
      containers:
        - name: app
          image: example/carts
          resources: { requests: { cpu: 1000m, memory: 400Mi }, limits: { cpu: 1000m } }
---
apiVersion: autoscaling/v2
kind: HorizontalPodAutoscaler
metadata: { name: carts }
spec:
  scaleTargetRef: { apiVersion: apps/v1, kind: Deployment, name: carts }
  minReplicas: 2
  maxReplicas: 10
  metrics:
    - { type: Resource, resource: { name: cpu, target: { type: Utilization, averageUtilization: 60 } } }
    - { type: Resource, resource: { name: memory, target: { type: Utilization, averageUtilization: 70 } } }
