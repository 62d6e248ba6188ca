apiVersion: scalescope/v1
kind: Scenario
metadata: { name: upgrade-budget }
spec:
  duration: 80m
  cluster:
    systemPods: perNode
    nodePools:
      - { name: main, machineType: e2-standard-4, nodes: 3, upgradeSettings: { maxSurge: 1, maxUnavailable: 0 } }
  apps:
    web: { load: 300, cpuPerRequest: 10ms, memory: 500Mi, startup: 20s }
    ledger: { load: 20, cpuPerRequest: 10ms, memory: 1Gi, startup: 30s, startOn: [main-3] }
  timeline:
    - { at: 10s, upgrade: { pool: main } }
  expect:
    - { at: 20m, series: nodes, equals: 3 }
  lesson:
    id: upgrade-budget
    title:
      en: The upgrade that waits
      ja: 進まないアップグレード
    summary:
      en: A disruption budget holds a node upgrade, but only for an hour.
      ja: PDB はノードのアップグレードを止めますが、止められるのは 1 時間だけです。
    controls: [replicas]
    steps:
      - say:
          en: 'GKE is about to upgrade these three nodes, one at a time. It adds a new node, then drains an old one by evicting its pods. A disruption budget limits evictions. The budget of `web` lets one pod go at a time. `ledger` has one pod, and a budget of `minAvailable: 1`.'
          ja: 'GKE がこの 3 台のノードを 1 台ずつアップグレードします。新しいノードを足してから、古いノードの Pod を退避させる（ドレインする）手順です。PDB は、この退避を制限します。`web` の PDB は、Pod を 1 個ずつ退避させることを認めています。`ledger` は Pod が 1 個で、PDB は `minAvailable: 1` です。'
        point: pool/main
        predict:
          question:
            en: A node takes a few minutes. How many nodes are there at 15:00?
            ja: '1 台あたり数分かかります。15:00 のノードは何台でしょう？'
          choices: [3, 4, 6]
          answer: 2
        until: 15m
        check:
          - { series: nodes, equals: 4 }
          - { series: evictions/ledger, equals: 0 }
          - { kubectl: get node main-3, shows: SchedulingDisabled }
        explain:
          en: The pods of `web` have moved. The budget of `ledger` allows no eviction, so the drain of `main-3` waits, and you pay for that node and for its replacement.
          ja: '`web` の Pod は移動を終えました。`ledger` の PDB は退避を 1 つも認めないので `main-3` のドレインは進まず、このノードと代わりのノードの両方に料金がかかっています。'
      - say:
          en: Does that budget keep `ledger` safe? Try both, and watch its traffic.
          ja: この PDB は `ledger` を守れるのでしょうか。両方を試して、トラフィックを見てみましょう。
        point: workload/ledger
        until: 75m
        trials:
          - label:
              en: Keep one pod, and wait
              ja: Pod は 1 個のまま待つ
            do:
              - scale: { app: ledger, replicas: 1 }
            check:
              - { series: evictions/ledger, equals: 1 }
              - { series: nodes, equals: 3 }
            explain:
              en: GKE respects a budget for one hour for each node, and then forces the pod out. `ledger` was down until its new pod started. The budget only put that off.
              ja: GKE が PDB に従うのはノード 1 台につき 1 時間までで、その後は Pod を強制的に退避させます。`ledger` は新しい Pod が起動するまで止まりました。PDB は停止を先に延ばしただけです。
          - label:
              en: Delete the budget
              ja: PDB を削除する
            do:
              - delete: { kind: PodDisruptionBudget, name: ledger }
            check:
              - { series: evictions/ledger, equals: 1 }
              - { series: nodes, equals: 3 }
            explain:
              en: The upgrade ends within minutes, with the same gap in service. A drain evicts first, and the new pod starts afterwards.
              ja: アップグレードは数分で終わりますが、サービスは同じように途切れます。ドレインでは退避が先で、新しい Pod の起動はそのあとです。
      - say:
          en: Back at 15:00. A budget can keep one pod serving only if there is another to evict.
          ja: '15:00 に戻りました。PDB が Pod を 1 個残せるのは、退避できる Pod がほかにあるときだけです。'
        point: workload/ledger
        task:
          say:
            en: Set the Replicas of `ledger` to 2.
            ja: '`ledger` のレプリカ数を 2 にしてください。'
          do:
            - scale: { app: ledger, replicas: 2 }
        predict:
          question:
            en: When does the upgrade end?
            ja: アップグレードはいつ終わるでしょう？
          choices:
            - en: Within five minutes
              ja: '5 分以内'
            - en: When the hour is over
              ja: '1 時間たってから'
          answer: 1
        until: 20m
        check:
          - { series: nodes, equals: 3 }
          - { series: readyPods/ledger, equals: 2 }
        explain:
          en: Once the second pod was Ready, the budget let the first one go. The pool is back to {{nodes}} nodes, and no request failed.
          ja: '2 個目の Pod が Ready になると、PDB は 1 個目の退避を認めました。プールは {{nodes}} 台に戻り、失敗したリクエストはありません。'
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
          resources: { requests: { cpu: 1, memory: 1Gi } }
---
apiVersion: policy/v1
kind: PodDisruptionBudget
metadata: { name: web }
spec:
  maxUnavailable: 1
  selector: { matchLabels: { app: web } }
---
apiVersion: apps/v1
kind: Deployment
metadata: { name: ledger }
spec:
  replicas: 1
  selector: { matchLabels: { app: ledger } }
  template:
    metadata: { labels: { app: ledger } }
    spec:
      containers:
        - name: app
          image: example/ledger
          resources: { requests: { cpu: 500m, memory: 2Gi } }
---
apiVersion: policy/v1
kind: PodDisruptionBudget
metadata: { name: ledger }
spec:
  minAvailable: 1
  selector: { matchLabels: { app: ledger } }
