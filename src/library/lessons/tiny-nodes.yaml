apiVersion: scalescope/v1
kind: Scenario
metadata: { name: tiny-nodes }
spec:
  duration: 2h20m
  cluster:
    rules: gke-2021
    nodePools:
      - { name: micro, machineType: e2-micro, nodes: 3, autoscaling: { minNodes: 1, maxNodes: 3 } }
  apps:
    web: { idleCpu: 5m, memory: 10Mi, startup: 10s }
  expect:
    - { at: 2h, series: nodes, equals: 3 }
  lesson:
    id: tiny-nodes
    title:
      en: Too small to remove
      ja: 小さすぎて減らせないノード
    summary:
      en: Why the cheapest machines never scale down.
      ja: いちばん安いマシンがスケールダウンしない理由です。
    claims: [CA-3]
    controls: [replicas]
    steps:
      - say:
          en: To save money, this pool uses e2-micro, the smallest machine there is. The grey blocks are system pods, which GKE runs for logging, networking and the like.
          ja: 節約のため、このプールは最小のマシンである e2-micro を使っています。灰色のブロックはシステム Pod で、ログやネットワークなどのために GKE が動かしているものです。
        point: pool/micro
      - say:
          en: The pool’s minimum is 1 node. Take away everything of your own, and give the CA two hours.
          ja: プールの下限は 1 台です。自分の Pod をすべてなくして、CA に 2 時間あげましょう。
        point: node/micro-3
        task:
          say:
            en: Set the Replicas of `web` to 0.
            ja: '`web` のレプリカ数を 0 にしてください。'
          do:
            - scale: { app: web, replicas: 0 }
        predict:
          question:
            en: How many nodes are left?
            ja: ノードは何台残るでしょう？
          choices: [1, 2, 3]
          answer: 3
        until: 2h
        check:
          - { series: readyPods/web, equals: 0 }
          - { series: nodes, equals: 3 }
        explain:
          en: An e2-micro has so little memory to give that system pods alone request more than half of it. No node ever gets under the 50% line.
          ja: e2-micro は割り当てられるメモリがごくわずかで、システム Pod だけで半分以上をリクエストしてしまいます。どのノードも、50% を下回ることがありません。
      - say:
          en: System pods are about the same size on every machine. Put three larger nodes beside these, just as empty, and compare.
          ja: システム Pod の大きさは、どのマシンでもほぼ同じです。同じく空っぽの、大きめのノードを 3 台となりに並べて比べてみましょう。
        point: chart/nodes
        until: 2h20m
        trials:
          - label:
              en: Add three e2-standard-2 nodes
              ja: e2-standard-2 を 3 台足す
            do:
              - pool:
                  { name: standard, machineType: e2-standard-2, nodes: 3, autoscaling: { minNodes: 0, maxNodes: 3 } }
            check:
              - { series: nodes/standard, equals: 0 }
              - { series: nodes/micro, equals: 3 }
            explain:
              en: The larger nodes came and went, because the same system pods are a small share of them. It is still so today, and system pods have only grown since 2021.
              ja: 大きめのノードは、現れてすぐに削除されました。同じシステム Pod でも、こちらではノードのごく一部だからです。事情は今も同じで、システム Pod は 2021 年よりさらに大きくなっています。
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
          resources: { requests: { cpu: 10m, memory: 16Mi } }
