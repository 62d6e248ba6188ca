apiVersion: scalescope/v1
kind: Scenario
metadata: { name: ca-scale-up }
spec:
  duration: 45m
  cluster:
    systemPods: perNode
    nodePools:
      - { name: main, machineType: e2-standard-4, nodes: 2, autoscaling: { minNodes: 2, maxNodes: 4 } }
  apps:
    web: { load: 100, cpuPerRequest: 10ms, memory: 300Mi, startup: 10s }
  timeline:
    - { at: 10s, load: { app: web, to: 740 } }
    - { at: 5m, load: { app: web, to: 100 } }
  expect:
    - { at: 5m, series: nodes, equals: 2 }
    - { at: 15m, series: nodes, equals: 4 }
    - { at: 45m, series: nodes, equals: 2 }
  lesson:
    id: ca-scale-up
    title:
      en: When nodes are added
      ja: ノードが増えるとき
    summary:
      en: The cluster autoscaler looks at requests, and never at how busy a node is.
      ja: クラスタオートスケーラーが見るのはリクエストで、ノードの忙しさではありません。
    claims: [CA-1]
    controls: [replicas]
    steps:
      - say:
          en: This pool may have 2 to 4 nodes. `web` has 4 pods and no HPA. A rush is about to push both nodes to nearly 100% CPU for five minutes.
          ja: このプールのノードは 2〜4 台です。`web` の Pod は 4 個で、HPA はありません。これからアクセスが急増し、5 分間、2 台とも CPU がほぼ 100% になります。
        point: pool/main
        predict:
          question:
            en: How many nodes will there be?
            ja: ノードは何台になるでしょう？
          choices: [2, 3, 4]
          answer: 1
        until: 4m50s
        check:
          - { series: cpuUsed, atLeast: 7400 }
          - { series: nodes, equals: 2 }
        explain:
          en: The CA does not look at usage. It asks one thing only. Is there a pod whose request fits on no node?
          ja: CA は使用量を見ません。気にするのはただひとつ、「リクエストがどのノードにも収まらない Pod はあるか」です。
      - say:
          en: Each pod requests 1500m, so a node holds two. Both nodes are full.
          ja: 各 Pod のリクエストは 1500m なので、1 台に載るのは 2 個です。ノードは 2 台とも満員です。
        point: workload/web
        task:
          say:
            en: Set the Replicas of `web` to 5.
            ja: '`web` のレプリカ数を 5 にしてください。'
          do:
            - scale: { app: web, replicas: 5 }
        until: 5m40s
        check:
          - { series: pendingPods, equals: 1 }
          - { series: targetNodes, equals: 3 }
        explain:
          en: The fifth pod is Pending, and within 10 seconds the CA ordered a node for it.
          ja: 5 個目の Pod は Pending になり、CA は 10 秒以内にノードを 1 台手配しました。
      - say:
          en: A machine has to boot before it is of any use.
          ja: マシンは、起動が終わるまで使えません。
        point: pool/main
        until: 8m
        check:
          - { series: nodes, equals: 3 }
          - { series: readyPods/web, equals: 5 }
        explain:
          en: About two minutes from Pending to Ready. A pod on a node with room starts in seconds, which is why spare room matters in a spike.
          ja: Pending から Ready まで約 2 分かかりました。空きのあるノードなら Pod は十数秒で起動します。急な負荷に備えて空きを持っておくことが大切なのは、このためです。
      - say:
          en: Now ask for much more.
          ja: 今度は、もっとたくさん頼んでみましょう。
        point: pool/main
        task:
          say:
            en: Set the Replicas to 12.
            ja: レプリカ数を 12 にしてください。
          do:
            - scale: { app: web, replicas: 12 }
        predict:
          question:
            en: How many pods will be left Pending?
            ja: Pending のまま残る Pod はいくつでしょう？
          choices: [0, 4, 6]
          answer: 2
        until: 15m
        check:
          - { series: nodes, equals: 4 }
          - { series: pendingPods, equals: 4 }
        explain:
          en: The pool stops at its maximum of {{nodes}} nodes, which hold {{readyPods/web}} pods. The maximum protects your bill, not your users.
          ja: プールは上限の {{nodes}} 台で止まり、載る Pod は {{readyPods/web}} 個です。上限が守ってくれるのは請求額であって、利用者ではありません。
      - say:
          en: And now for much less.
          ja: 最後に、ぐっと減らします。
        point: chart/nodes
        task:
          say:
            en: Set the Replicas to 1.
            ja: レプリカ数を 1 にしてください。
          do:
            - scale: { app: web, replicas: 1 }
        predict:
          question:
            en: How many nodes are left after half an hour?
            ja: 30 分後、ノードは何台残るでしょう？
          choices: [1, 2, 4]
          answer: 2
        until: 45m
        check:
          - { series: nodes, equals: 2 }
        explain:
          en: One node would do, but the pool’s minimum is 2. The CA always stays between the two limits.
          ja: 1 台で足りますが、プールの下限は 2 台です。CA は必ず、下限と上限の間で動きます。
---
apiVersion: apps/v1
kind: Deployment
metadata: { name: web }
spec:
  replicas: 4
  selector: { matchLabels: { app: web } }
  template:
    metadata: { labels: { app: web } }
    spec:
      containers:
        - name: app
          image: example/web
          resources: { requests: { cpu: 1500m, memory: 1Gi } }
