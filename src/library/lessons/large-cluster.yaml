apiVersion: scalescope/v1
kind: Scenario
metadata: { name: large-cluster }
spec:
  duration: 10m
  cluster:
    systemPods: none
    nodePools:
      - { name: fleet, machineType: e2-standard-4, nodes: 10, autoscaling: { minNodes: 10, maxNodes: 1000 } }
  apps:
    crawler: { idleCpu: 100m, memory: 100Mi, startup: 10s }
  expect:
    - { at: 4m, series: nodes, equals: 1000 }
  lesson:
    id: large-cluster
    title:
      en: A thousand nodes
      ja: ノード 1,000 台
    summary:
      en: The same rules, with 30,000 pods.
      ja: 同じルールのまま、Pod を 30,000 個にしてみます。
    claims: [CA-6]
    controls: [replicas]
    steps:
      - say:
          en: Ten nodes hold 30 pods each. The open-source cluster autoscaler is tested with 1,000 such nodes. GKE’s supported 5,000 nodes in 2021, and supports 15,000 today.
          ja: 10 台のノードに、Pod が 30 個ずつ載っています。オープンソース版のクラスタオートスケーラーは、こうしたノード 1,000 台でテストされています。GKE 版は 2021 年の時点で 5,000 台、現在は 15,000 台まで対応しています。
        point: pool/fleet
      - say:
          en: Let’s go to a thousand. Here it costs nothing.
          ja: 1,000 台まで増やしてみましょう。ここなら無料です。
        point: pool/fleet
        task:
          say:
            en: Set the Replicas of `crawler` to 30000.
            ja: '`crawler` のレプリカ数を 30000 にしてください。'
          do:
            - scale: { app: crawler, replicas: 30000 }
        predict:
          question:
            en: One node takes about 90 seconds to boot. How long do 990 take?
            ja: ノード 1 台の起動には約 90 秒かかります。990 台ではどれくらいでしょう？
          choices:
            - en: A few minutes
              ja: 数分
            - en: About an hour
              ja: 約 1 時間
            - en: About a day
              ja: 約 1 日
          answer: 1
        until: 4m
        check:
          - { series: nodes, equals: 1000 }
          - { series: readyPods/crawler, equals: 30000 }
          - { series: costPerHour, atLeast: 100 }
        explain:
          en: The CA packs all the Pending pods onto imaginary nodes, and orders that many at once. They boot side by side. A real cluster is slower at this size, because quotas, the API server and the scheduler’s own speed are not simulated.
          ja: CA は Pending の Pod をすべて仮想のノードに詰めてみて、必要な台数をまとめて手配します。ノードは並行して起動します。ただし、クォータや API サーバー、スケジューラー自体の処理速度はシミュレートしていないため、この規模の実際のクラスタはもっと時間がかかります。
---
apiVersion: apps/v1
kind: Deployment
metadata: { name: crawler }
spec:
  replicas: 300
  selector: { matchLabels: { app: crawler } }
  template:
    metadata: { labels: { app: crawler } }
    spec:
      containers:
        - name: app
          image: example/crawler
          resources: { requests: { cpu: 130m, memory: 128Mi } }
