apiVersion: scalescope/v1
kind: Scenario
metadata: { name: ca-drain }
spec:
  duration: 45m
  cluster:
    rules: gke-2021
    systemPods: none
    nodePools:
      - { name: base, machineType: e2-standard-4, nodes: 1 }
      - { name: old, machineType: e2-standard-2, nodes: 3, autoscaling: { minNodes: 3, maxNodes: 3 } }
      - { name: burst, machineType: e2-standard-2, nodes: 12, autoscaling: { minNodes: 0, maxNodes: 12 } }
  apps:
    batch: { idleCpu: 1500m, memory: 500Mi, shutdown: 0s }
    video: { idleCpu: 300m, memory: 300Mi, startup: 10s, shutdown: 2h, startOn: [old-1, old-2, old-3] }
  timeline:
    - { at: 12m10s, pool: { name: old, autoscaling: { minNodes: 0, maxNodes: 3 } } }
  expect:
    - { at: 12m, series: nodes/burst, equals: 0 }
    - { at: 36m, series: nodes/old, equals: 2 }
  lesson:
    id: ca-drain
    title:
      en: How nodes leave
      ja: ノードの去り方
    summary:
      en: Empty nodes go in crowds, and busy ones queue at the door.
      ja: 空のノードはまとめて、Pod のあるノードは 1 台ずつ去っていきます。
    claims: [CA-4, CA-5]
    controls: [replicas]
    steps:
      - say:
          en: This cluster follows the rules of 2021. A batch run has filled the 12 nodes of `burst`, and it has just finished.
          ja: このクラスタは 2021 年のルールで動いています。バッチ処理が `burst` の 12 台を使い切っていましたが、ちょうど終わったところです。
        point: pool/burst
        task:
          say:
            en: Set the Replicas of `batch` to 0.
            ja: '`batch` のレプリカ数を 0 にしてください。'
          do:
            - scale: { app: batch, replicas: 0 }
        predict:
          question:
            en: After the ten-minute wait, how many empty nodes go in the first round?
            ja: 10 分待ったあと、最初の 1 回で空のノードは何台消えるでしょう？
          choices: [1, 10, 12]
          answer: 2
        until: 10m28s
        check:
          - { series: nodes/burst, equals: 2 }
        explain:
          en: Removing an empty node harms nobody, so up to 10 go at once. The last {{nodes/burst}} follow in the next round.
          ja: 空のノードは消しても誰も困らないので、最大 10 台まで一度に削除されます。残りの {{nodes/burst}} 台は次の回です。
      - say:
          en: Next we lower the minimum of `old` to 0. Each of its 3 nodes runs one `video` pod, and all three would fit on `base`.
          ja: 次は `old` の下限を 0 に下げます。3 台のノードにはそれぞれ `video` の Pod が 1 個ずつあり、3 個とも `base` に載せられます。
        point: pool/old
        predict:
          question:
            en: How many of them are drained at the same time?
            ja: 同時にドレイン（Pod の退避）されるのは何台でしょう？
          choices: [1, 3]
          answer: 1
        until: 25m
        check:
          - { series: evictions/video, equals: 1 }
          - { series: nodes/old, equals: 3 }
        explain:
          en: Nodes with pods go one at a time, so that few pods are disturbed at once. These are the open-source defaults; Google does not publish GKE’s.
          ja: Pod のあるノードは、影響を小さくするために 1 台ずつ削除されます。これはオープンソース版のデフォルト値で、GKE での値は公開されていません。
      - say:
          en: That node is still here because its pod is finishing a long job. The pod asks for two hours to stop.
          ja: そのノードがまだ残っているのは、Pod が長い処理を終えようとしているからです。この Pod は、停止までに 2 時間の猶予を求めています。
        point: pool/old
        predict:
          question:
            en: How long does the CA wait for it?
            ja: CA はどれだけ待ってくれるでしょう？
          choices:
            - en: 30 seconds
              ja: 30 秒
            - en: 10 minutes
              ja: 10 分
            - en: The full two hours
              ja: 2 時間まるごと
          answer: 2
        until: 36m
        check:
          - { series: nodes/old, equals: 2 }
          - { series: evictions/video, equals: 2 }
        explain:
          en: After 10 minutes the node was ended by force, with the job unfinished, and the next drain began. Today GKE waits up to an hour.
          ja: 10 分たつと、処理が終わっていなくてもノードは強制的に停止され、次のドレインが始まりました。現在の GKE は、最大 1 時間まで待ちます。
---
apiVersion: apps/v1
kind: Deployment
metadata: { name: batch }
spec:
  replicas: 12
  selector: { matchLabels: { app: batch } }
  template:
    metadata: { labels: { app: batch } }
    spec:
      nodeSelector: { cloud.google.com/gke-nodepool: burst }
      containers:
        - name: app
          image: example/batch
          resources: { requests: { cpu: 1800m, memory: 1Gi } }
---
apiVersion: apps/v1
kind: Deployment
metadata: { name: video }
spec:
  replicas: 3
  selector: { matchLabels: { app: video } }
  template:
    metadata: { labels: { app: video } }
    spec:
      terminationGracePeriodSeconds: 7200
      affinity:
        nodeAffinity:
          preferredDuringSchedulingIgnoredDuringExecution:
            - weight: 100
              preference:
                matchExpressions: [{ key: cloud.google.com/gke-nodepool, operator: In, values: [base] }]
      containers:
        - name: app
          image: example/video
          resources: { requests: { cpu: 400m, memory: 512Mi } }
