apiVersion: scalescope/v1
kind: Scenario
metadata: { name: spot-fallback }
spec:
  duration: 40m
  cluster:
    systemPods: perNode
    nodePools:
      - { name: system, machineType: e2-standard-2, nodes: 1 }
  apps:
    worker: { idleCpu: 700m, memory: 2Gi, startup: 15s }
  timeline:
    - { at: 5m10s, stockout: { spot: true, for: 15m } }
  expect:
    - { at: 15m, series: readyPods/worker, equals: 12 }
  lesson:
    id: spot-fallback
    title:
      en: Spot first, with a way out
      ja: まず Spot、なければオンデマンド
    summary:
      en: A ComputeClass falls back when Spot runs out, and returns later.
      ja: ComputeClass は Spot が在庫切れになるとフォールバックし、あとで元に戻ります。
    controls: [replicas]
    steps:
      - say:
          en: Spot machines are Google’s spare ones. They are cheap, but can run out or be taken back. A ComputeClass lists machines, best first. `worker` selects the class `thrifty`, which asks for Spot machines of the N2D family, and failing that for E2 at the full, on-demand price.
          ja: Spot は Google の余剰マシンで、安い代わりに、在庫切れになったり回収されたりします。ComputeClass は、使いたいマシンを優先順位の高い順に並べたものです。`worker` が選ぶクラス `thrifty` は、まず Spot の N2D を、なければ通常料金（オンデマンド）の E2 を求めます。
        point: workload/worker
        task:
          say:
            en: Set the Replicas of `worker` to 6.
            ja: '`worker` のレプリカ数を 6 にしてください。'
          do:
            - scale: { app: worker, replicas: 6 }
        until: 6m
        check:
          - { series: readyPods/worker, equals: 6 }
          - { kubectl: get nodes, shows: n2d-standard-4-spot }
          - { kubectl: get nodes, lacks: nap-e2 }
        explain:
          en: GKE made a pool of the class’s first choice. The cluster has {{nodes}} nodes, and its hourly cost is {{costPerHour}}.
          ja: GKE は、クラスの第 1 候補のプールを作りました。クラスタのノードは {{nodes}} 台で、1 時間あたりのコストは {{costPerHour}} です。
      - say:
          en: Spot has just run out. The nodes that you have keep running, but no new one can be made.
          ja: たった今、Spot が在庫切れになりました。今あるノードは動き続けますが、新しいノードは作れません。
        point: chart/nodes
        task:
          say:
            en: Set the Replicas of `worker` to 12.
            ja: '`worker` のレプリカ数を 12 にしてください。'
          do:
            - scale: { app: worker, replicas: 12 }
        predict:
          question:
            en: What becomes of the six new pods?
            ja: 新しい 6 個の Pod はどうなるでしょう？
          choices:
            - en: They wait for Spot
              ja: Spot を待ち続ける
            - en: They run on E2
              ja: E2 で動く
            - en: All twelve move to E2
              ja: '12 個すべてが E2 に移る'
          answer: 2
        until: 15m
        check:
          - { series: readyPods/worker, equals: 12 }
          - { series: evictions/worker, equals: 0 }
          - { kubectl: get nodes, shows: nap-e2-standard-4 }
        explain:
          en: The autoscaler tried Spot, failed, and went on to the next priority. Every pod runs, and the hourly cost is now {{costPerHour}}. With a plain node selector for Spot, the six would still be Pending.
          ja: オートスケーラーは Spot を試して失敗し、次の優先順位に進みました。すべての Pod が動き、1 時間あたりのコストは {{costPerHour}} になりました。ノードセレクタで Spot を指定しただけなら、6 個は Pending のままでした。
      - say:
          en: Spot is back a little after 20:00. The E2 nodes are well used, and the class has `activeMigration` turned on.
          ja: Spot の在庫は 20:00 すぎに戻ります。E2 のノードは十分に使われていて、クラスでは `activeMigration` が有効です。
        point: chart/cost
        predict:
          question:
            en: What becomes of the E2 nodes?
            ja: E2 のノードはどうなるでしょう？
          choices:
            - en: They stay, as they are busy
              ja: 使われているので残る
            - en: Spot nodes replace them
              ja: Spot のノードに置き換わる
          answer: 2
        until: 40m
        check:
          - { kubectl: get nodes, lacks: nap-e2 }
          - { series: evictions/worker, equals: 6 }
          - { series: readyPods/worker, equals: 12 }
        explain:
          en: Active migration added Spot nodes and then drained the E2 nodes. The hourly cost fell to {{costPerHour}}, but {{evictions/worker}} pods were evicted. Turn it on only for pods that can bear to be moved.
          ja: アクティブな移行が Spot のノードを追加してから、E2 のノードをドレインしました。1 時間あたりのコストは {{costPerHour}} に下がり、代わりに退避が {{evictions/worker}} 回起きました。移動されても困らない Pod にだけ使いましょう。
---
apiVersion: cloud.google.com/v1
kind: ComputeClass
metadata: { name: thrifty }
spec:
  priorities:
    - { machineType: n2d-standard-4, spot: true }
    - { machineType: e2-standard-4, spot: false }
  nodePoolAutoCreation: { enabled: true }
  activeMigration: { optimizeRulePriority: true }
---
apiVersion: apps/v1
kind: Deployment
metadata: { name: worker }
spec:
  replicas: 0
  selector: { matchLabels: { app: worker } }
  template:
    metadata: { labels: { app: worker } }
    spec:
      nodeSelector: { cloud.google.com/compute-class: thrifty }
      containers:
        - name: app
          image: example/worker
          resources: { requests: { cpu: 1, memory: 3Gi } }
