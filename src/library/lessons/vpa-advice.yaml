apiVersion: scalescope/v1
kind: Scenario
metadata: { name: vpa-advice }
spec:
  duration: 12m
  history: 2d
  cluster:
    systemPods: perNode
    nodePools:
      - { name: main, machineType: e2-standard-2, nodes: 2 }
  apps:
    web: { idleCpu: 400m, memory: 600Mi, startup: 20s }
  expect:
    - { at: 3m, series: cpuRequested/web, equals: 100 }
    - { at: 6m, series: vpaCpuTarget/web, equals: 300 }
  lesson:
    id: vpa-advice
    title:
      en: Reading the VPA’s advice
      ja: VPA の推奨値を読む
    summary:
      en: Four numbers, two limits, and who decides whether anything changes.
      ja: 4 つの数値と 2 つの制限、そして適用するかどうかを決めるモードを学びます。
    claims: [VPA-1, VPA-2, VPA-3]
    controls: [vpa]
    steps:
      - say:
          en: Each pod of `web` requests 100m of CPU, and has been using {{cpuUsed/web}} for two days. Its VPA is in mode `Off`.
          ja: '`web` の Pod は CPU を 100m リクエストしていますが、この 2 日間ずっと {{cpuUsed/web}} 使っています。VPA のモードは `Off` です。'
        point: workload/web
        predict:
          question:
            en: What does a VPA do in mode `Off`?
            ja: モードが `Off` の VPA は何をするでしょう？
          choices:
            - en: Nothing at all
              ja: まったく何もしない
            - en: It gives advice, and changes nothing
              ja: 推奨値は出すが、何も変えない
            - en: It resizes the pods
              ja: Pod の大きさを変える
          answer: 2
        until: 3m
        check:
          - { series: vpaCpuTarget/web, equals: 476 }
          - { series: cpuRequested/web, equals: 100 }
        explain:
          en: It recommends {{vpaCpuTarget/web}}, the usage plus a safety margin, and leaves the pods alone. `Off` is a safe way to ask what your requests should be.
          ja: 使用量に余裕を足した {{vpaCpuTarget/web}} を推奨しつつ、Pod には触れません。`Off` は、適切なリクエストを安全に調べる方法です。
      - say:
          en: The advice is four numbers for CPU, and four for memory.
          ja: 推奨値は、CPU とメモリのそれぞれについて 4 つあります。
        point: chart/cpu
        predict:
          question:
            en: Which one would a resized pod get?
            ja: 大きさを変えるとき、Pod に設定されるのはどれでしょう？
          choices: [Lower Bound, Target, Uncapped Target, Upper Bound]
          answer: 2
        check:
          - { series: vpaCpuLower/web, atMost: 476 }
          - { series: vpaCpuTarget/web, equals: 476 }
          - { series: vpaCpuUncapped/web, equals: 476 }
          - { series: vpaCpuUpper/web, atLeast: 477 }
          - { series: vpaMemoryTarget/web, atLeast: 600 }
        explain:
          en: Target is what is applied. The others look merely informative, but in the open-source VPA the bounds matter. A pod whose request lies outside them is due for resizing.
          ja: 適用されるのは Target です。残りは参考値に見えますが、オープンソース版の VPA では上下限にも役割があります。リクエストがその範囲を外れた Pod が、作り直しの対象になります。
      - say:
          en: You can fence the advice in with `minAllowed` and `maxAllowed`.
          ja: 推奨値は、`minAllowed` と `maxAllowed` で範囲を制限できます。
        point: chart/cpu
        task:
          say:
            en: Open “Bounds and container policies” for `web`, and allow at least `200m` and at most `300m` of CPU.
            ja: '`web` の「上下限とコンテナポリシー」を開き、CPU の下限を `200m`、上限を `300m` にしてください。'
          do:
            - patch:
                kind: VerticalPodAutoscaler
                name: web
                patch:
                  {
                    spec:
                      {
                        resourcePolicy:
                          {
                            containerPolicies:
                              [{ containerName: '*', minAllowed: { cpu: 200m }, maxAllowed: { cpu: 300m } }],
                          },
                      },
                  }
        predict:
          question:
            en: Which number stays outside the fence?
            ja: 範囲の外に残る数値はどれでしょう？
          choices: [Lower Bound, Target, Uncapped Target, Upper Bound]
          answer: 3
        until: 6m
        check:
          - { series: vpaCpuLower/web, equals: 300 }
          - { series: vpaCpuTarget/web, equals: 300 }
          - { series: vpaCpuUncapped/web, equals: 476 }
          - { series: vpaCpuUpper/web, equals: 300 }
        explain:
          en: Uncapped Target is what the VPA would say without your limits. If it is far from Target, your limits are doing the deciding.
          ja: Uncapped Target は、制限がなければ VPA が推奨したはずの値です。Target と大きく離れているなら、値を決めているのは VPA ではなく制限のほうです。
      - say:
          en: The mode decides when the advice is used. In each of these we also start a third pod. Watch the widths.
          ja: 推奨値をいつ使うかは、モードで決まります。どの場合も 3 個目の Pod を起動します。ブロックの幅に注目してください。
        point: pool/main
        until: 12m
        trials:
          - label:
              en: '`Off`'
              ja: '`Off`'
            do:
              - scale: { app: web, replicas: 3 }
            check:
              - { series: cpuRequested/web, equals: 100 }
            explain:
              en: All {{replicas/web}} pods request {{cpuRequested/web}}. The advice stays advice.
              ja: '{{replicas/web}} 個とも {{cpuRequested/web}} のままです。推奨値は推奨のままで終わります。'
          - label:
              en: '`Initial`'
              ja: '`Initial`'
            do:
              - patch:
                  kind: VerticalPodAutoscaler
                  name: web
                  patch: { spec: { updatePolicy: { updateMode: 'Initial' } } }
              - scale: { app: web, replicas: 3 }
            check:
              - { series: evictions/web, equals: 0 }
              - { series: cpuRequested/web, atLeast: 166, atMost: 167 }
            explain:
              en: Only the new pod gets {{vpaCpuTarget/web}}, so the average is {{cpuRequested/web}}. Running pods are never disturbed.
              ja: '{{vpaCpuTarget/web}} になるのは新しい Pod だけなので、平均は {{cpuRequested/web}} です。動いている Pod には手を出しません。'
          - label:
              en: '`Recreate`'
              ja: '`Recreate`'
            do:
              - patch:
                  kind: VerticalPodAutoscaler
                  name: web
                  patch: { spec: { updatePolicy: { updateMode: 'Recreate' } } }
              - scale: { app: web, replicas: 3 }
            check:
              - { series: evictions/web, equals: 2 }
              - { series: cpuRequested/web, equals: 300 }
            explain:
              en: The {{evictions/web}} old pods were replaced, and now all {{replicas/web}} request {{cpuRequested/web}}.
              ja: 古い {{evictions/web}} 個の Pod が作り直され、{{replicas/web}} 個とも {{cpuRequested/web}} になりました。
---
apiVersion: apps/v1
kind: Deployment
metadata: { name: web }
spec:
  replicas: 2
  selector: { matchLabels: { app: web } }
  template:
    metadata: { labels: { app: web } }
    spec:
      containers:
        - name: app
          image: example/web
          resources: { requests: { cpu: 100m, memory: 700Mi } }
---
apiVersion: autoscaling.k8s.io/v1
kind: VerticalPodAutoscaler
metadata: { name: web }
spec:
  targetRef: { apiVersion: apps/v1, kind: Deployment, name: web }
  updatePolicy: { updateMode: 'Off' }
