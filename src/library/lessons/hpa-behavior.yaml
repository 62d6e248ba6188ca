apiVersion: scalescope/v1
kind: Scenario
metadata: { name: hpa-behavior }
spec:
  duration: 22m
  cluster:
    systemPods: perNode
    nodePools:
      - { name: main, machineType: e2-standard-4, nodes: 2 }
  apps:
    web: { load: 10, cpuPerRequest: 5ms, memory: 64Mi, startup: 5s }
  timeline:
    - { at: 50s, load: { app: web, to: 400 } }
  expect:
    - { at: 1m35s, series: replicas/web, equals: 16 }
    - { at: 7m, series: replicas/web, equals: 40 }
    - { at: 9m, series: replicas/web, equals: 1 }
  lesson:
    id: hpa-behavior
    title:
      en: Quick up, slow down
      ja: 増やすのは速く、減らすのはゆっくり
    summary:
      en: How `behavior` sets the HPA’s pace and calms a nervous load.
      ja: '`behavior` で HPA のペースを決め、負荷の揺れをならします。'
    claims: [HPA-5]
    controls: [load]
    steps:
      - say:
          en: '`web` has 1 pod. At 1:00 the HPA learns that it needs 40. It may not jump there at once, and `behavior` sets the pace. How far does it get in three rounds, 15 seconds apart?'
          ja: '`web` の Pod は 1 個です。1:00 に、HPA は 40 個必要だと知ります。ただし一気には増やせず、そのペースを決めるのが `behavior` です。15 秒おきの 3 回で、どこまで増えるでしょう？'
        point: chart/replicas
        until: 1m35s
        trials:
          - label:
              en: '`behavior` with its defaults'
              ja: デフォルト値のままの `behavior`
            do:
              - patch:
                  kind: HorizontalPodAutoscaler
                  name: web
                  patch: { spec: { behavior: { scaleUp: { stabilizationWindowSeconds: 0 } } } }
            check:
              - { series: replicas/web, equals: 20 }
            explain:
              en: 1, 5, 10, {{replicas/web}}. By default it may add 4 pods or double every 15 seconds, whichever is more, and it does not wait first.
              ja: 1、5、10、{{replicas/web}} と増えました。デフォルトでは、15 秒ごとに「4 個追加」と「2 倍」の多いほうまで、待たずに増やせます。
          - label:
              en: No `behavior` at all
              ja: '`behavior` を書かない'
            do:
              - patch:
                  kind: HorizontalPodAutoscaler
                  name: web
                  patch: { spec: { behavior: null } }
            check:
              - { series: replicas/web, equals: 16 }
            explain:
              en: 1, 4, 8, {{replicas/web}}. You might expect the same as with the defaults, but the real HPA uses an older rule here. It doubles, or goes to 4 if that is more.
              ja: 1、4、8、{{replicas/web}} と増えました。デフォルト値と同じになりそうですが、実際の HPA はこの場合、古いルールを使います。「2 倍」と「合計 4 個」の多いほうまでです。
          - label:
              en: At most 2 pods a minute
              ja: 1 分あたり最大 2 個
            do:
              - patch:
                  kind: HorizontalPodAutoscaler
                  name: web
                  patch:
                    { spec: { behavior: { scaleUp: { policies: [{ type: Pods, value: 2, periodSeconds: 60 }] } } } }
            check:
              - { series: replicas/web, equals: 3 }
            explain:
              en: 1, {{replicas/web}}, and then a wait. A limit like this protects a database from a stampede of new pods, at the price of a slow response.
              ja: 1 個から {{replicas/web}} 個になり、あとは待機です。こうした制限は、新しい Pod の殺到からデータベースを守れますが、そのぶん反応は遅くなります。
      - say:
          en: Let the HPA climb all the way, with no `behavior`.
          ja: '`behavior` なしで、最後まで増やしてみましょう。'
        point: workload/web
        until: 2m30s
        check:
          - { series: replicas/web, equals: 40 }
        explain:
          en: '{{replicas/web}} pods, a minute after it first saw the load. Going down is another story.'
          ja: 負荷に気づいてから 1 分で {{replicas/web}} 個になりました。減らすときは、事情が違います。
      - say:
          en: The rush is over, and one pod would be enough again.
          ja: ピークが過ぎ、Pod はまた 1 個で足りるようになります。
        point: chart/replicas
        task:
          say:
            en: Set the Load of `web` back to 10.
            ja: '`web` の負荷を 10 に戻してください。'
          do:
            - load: { app: web, to: 10 }
        predict:
          question:
            en: How many pods are there at 7:00?
            ja: 7:00 の時点で、Pod はいくつでしょう？
          choices: [1, 20, 40]
          answer: 3
        until: 7m
        check:
          - { series: load/web, equals: 10 }
          - { series: replicas/web, equals: 40 }
        explain:
          en: The HPA keeps the highest count that it wanted in the last 300 seconds, in case the load comes back. This is the stabilization window.
          ja: 負荷が戻ってくる場合に備えて、HPA は直近 300 秒に計算した中で最大の数を保ちます。これが安定化ウィンドウです。
      - say:
          en: The window is about to run out.
          ja: まもなくウィンドウが切れます。
        point: chart/replicas
        predict:
          question:
            en: How does the count fall?
            ja: Pod の数はどう減るでしょう？
          choices:
            - en: One pod at a time
              ja: 1 個ずつ
            - en: By half each time
              ja: 半分ずつ
            - en: Straight to 1
              ja: 一気に 1 個へ
          answer: 3
        until: 9m
        check:
          - { series: replicas/web, equals: 1 }
        explain:
          en: The default allows 100% of the pods to go every 15 seconds. The caution is all in the waiting.
          ja: デフォルトでは、15 秒ごとに 100% まで減らせます。慎重さは、すべて「待つこと」に込められています。
      - say:
          en: Why wait at all? Try a load that swings up and down every 4 minutes.
          ja: そもそも、なぜ待つのでしょう。4 分周期で上下する負荷で試してみます。
        point: chart/replicas
        until: 21m10s
        trials:
          - label:
              en: No window
              ja: ウィンドウなし
            do:
              - patch:
                  kind: HorizontalPodAutoscaler
                  name: web
                  patch: { spec: { behavior: { scaleDown: { stabilizationWindowSeconds: 0 } } } }
              - load: { app: web, to: { wave: { min: 50, max: 200, period: 4m } } }
            check:
              - { series: replicas/web, equals: 5 }
            explain:
              en: The count saws up and down. This is flapping. Pods are thrown away just before they are needed again.
              ja: Pod の数がのこぎりのように上下します。これがフラッピングです。また必要になる直前に、Pod を捨ててしまっています。
          - label:
              en: The 300-second window
              ja: 300 秒のウィンドウ
            do:
              - load: { app: web, to: { wave: { min: 50, max: 200, period: 4m } } }
            check:
              - { series: replicas/web, equals: 20 }
            explain:
              en: A flat line. The window is longer than the dips, so the pods are there for every peak.
              ja: 線が平らになりました。ウィンドウが谷より長いので、どのピークにも Pod がそろっています。
---
apiVersion: apps/v1
kind: Deployment
metadata: { name: web }
spec:
  replicas: 1
  selector: { matchLabels: { app: web } }
  template:
    metadata: { labels: { app: web } }
    spec:
      containers:
        - name: app
          image: example/web
          resources: { requests: { cpu: 150m, memory: 128Mi } }
---
apiVersion: autoscaling/v2
kind: HorizontalPodAutoscaler
metadata: { name: web }
spec:
  scaleTargetRef: { apiVersion: apps/v1, kind: Deployment, name: web }
  minReplicas: 1
  maxReplicas: 40
  metrics:
    - {
        type: External,
        external: { metric: { name: requests_per_second }, target: { type: AverageValue, averageValue: 10 } },
      }
