apiVersion: scalescope/v1
kind: Scenario
metadata: { name: hpa-formula }
spec:
  duration: 17m
  cluster:
    systemPods: perNode
    nodePools:
      - { name: main, machineType: e2-standard-4, nodes: 2 }
  apps:
    web: { load: 100, cpuPerRequest: 10ms, memory: 128Mi, startup: 10s }
    api: { load: 36, cpuPerRequest: 10ms, memory: 128Mi, startup: 10s }
  timeline:
    - { at: 3m10s, load: { app: web, to: 190 } }
    - at: 7m10s
      patch:
        kind: HorizontalPodAutoscaler
        name: web
        patch: { spec: { metrics: null } }
  expect:
    - { at: 3m, series: replicas/web, equals: 7 }
    - { at: 7m, series: replicas/web, equals: 7 }
    - { at: 14m, series: replicas/web, equals: 5 }
  lesson:
    id: hpa-formula
    title:
      en: The HPA’s one formula
      ja: HPA のたったひとつの式
    summary:
      en: Work out the replica count before the HPA does.
      ja: HPA より先に、レプリカ数を計算してみましょう。
    claims: [HPA-1, HPA-4]
    controls: [load]
    steps:
      - say:
          en: '`web` has {{replicas/web}} pods. Each uses 50% of the CPU that it requests, and 50% is the HPA’s target. Every 15 seconds, from 0:15 on, the HPA works out `ceil(replicas × current ÷ target)`, where ceil rounds up.'
          ja: '`web` の Pod は {{replicas/web}} 個で、それぞれリクエストした CPU の 50% を使っています。HPA の目標値も 50% です。HPA は 0:15 から 15 秒ごとに `ceil(レプリカ数 × 現在値 ÷ 目標値)` を計算します（ceil は切り上げ）。'
        point: workload/web
        task:
          say:
            en: Set the Load of `web` to 160. Its pods will then be at 80%.
            ja: '`web` の負荷を 160 にしてください。Pod の使用率は 80% になります。'
          do:
            - load: { app: web, to: 160 }
        predict:
          question:
            en: How many pods will there be?
            ja: Pod はいくつになるでしょう？
          choices: [5, 6, 7, 8]
          answer: 3
        until: 3m
        check:
          - { series: replicas/web, equals: 7 }
        explain:
          en: 4 × 80 ÷ 50 is 6.4, and that rounds up to {{replicas/web}}. The HPA would rather have a pod too many than one too few.
          ja: 4 × 80 ÷ 50 = 6.4 を切り上げて {{replicas/web}} です。HPA は、足りないより 1 個多いほうを選びます。
      - say:
          en: The load now creeps up to 190. The {{replicas/web}} pods will be at 54%, and 7 × 54 ÷ 50 is 7.56.
          ja: 負荷がじわりと 190 に上がります。{{replicas/web}} 個の Pod の使用率は 54% になり、7 × 54 ÷ 50 = 7.56 です。
        point: chart/replicas
        predict:
          question:
            en: How many pods will there be at 54%?
            ja: 使用率 54% では、Pod はいくつになるでしょう？
          choices: [7, 8]
          answer: 1
        until: 7m
        check:
          - { series: hpaMetric/web, equals: 54 }
          - { series: replicas/web, equals: 7 }
        explain:
          en: The formula says 8, but it was never used. Within 10% of the target, here 45% to 55%, the real HPA does nothing. This band is called the tolerance.
          ja: 式では 8 ですが、式そのものが使われませんでした。目標値の ±10% 以内（ここでは 45〜55%）なら、実際の HPA は何もしません。この幅を許容範囲と呼びます。
      - say:
          en: Someone deletes `metrics` from the HPA’s manifest, so it names no target at all.
          ja: 誰かが HPA のマニフェストから `metrics` を消してしまい、目標値の指定がなくなります。
        point: workload/web
        predict:
          question:
            en: What does the HPA do?
            ja: HPA はどうするでしょう？
          choices:
            - en: It stops scaling
              ja: スケールをやめる
            - en: It keeps aiming at 50%
              ja: 50% を目指し続ける
            - en: It aims at 80% CPU
              ja: CPU 80% を目指す
          answer: 3
        until: 14m
        check:
          - { series: hpaTarget/web, equals: 80 }
          - { series: replicas/web, equals: 5 }
        explain:
          en: With no metric, the target is 80% CPU. 7 × 54 ÷ 80 is 4.7, so {{replicas/web}} pods.
          ja: 指標を書かないと、目標値は CPU 80% になります。7 × 54 ÷ 80 = 4.7 なので、Pod は {{replicas/web}} 個です。
      - say:
          en: '`api` has no HPA, and its 2 pods are at 90%. There is a shortcut that needs no manifest.'
          ja: '`api` には HPA がなく、2 個の Pod は使用率 90% です。マニフェストを書かずに済む近道があります。'
        point: workload/api
        task:
          say:
            en: In the kubectl tab, run `kubectl autoscale deployment api --cpu=60% --min=2 --max=6`.
            ja: kubectl タブで `kubectl autoscale deployment api --cpu=60% --min=2 --max=6` を実行してください。
          do:
            - apply:
                apiVersion: autoscaling/v2
                kind: HorizontalPodAutoscaler
                metadata: { name: api }
                spec:
                  scaleTargetRef: { apiVersion: apps/v1, kind: Deployment, name: api }
                  minReplicas: 2
                  maxReplicas: 6
                  metrics:
                    - { type: Resource, resource: { name: cpu, target: { type: Utilization, averageUtilization: 60 } } }
        until: 17m
        check:
          - { kubectl: get hpa api, shows: 60%/60% }
          - { series: replicas/api, equals: 3 }
        explain:
          en: The command made an ordinary HPA with a CPU target, and 2 × 90 ÷ 60 is {{replicas/api}}. In 2021 it could set CPU only; today it also takes `--memory`.
          ja: このコマンドは、CPU を目標値とする普通の HPA を作ります。2 × 90 ÷ 60 = {{replicas/api}} です。2021 年には CPU しか指定できませんでしたが、今は `--memory` も使えます。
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
          resources: { requests: { cpu: 500m, memory: 256Mi } }
---
apiVersion: autoscaling/v2
kind: HorizontalPodAutoscaler
metadata: { name: web }
spec:
  scaleTargetRef: { apiVersion: apps/v1, kind: Deployment, name: web }
  minReplicas: 2
  maxReplicas: 12
  metrics:
    - { type: Resource, resource: { name: cpu, target: { type: Utilization, averageUtilization: 50 } } }
---
apiVersion: apps/v1
kind: Deployment
metadata: { name: api }
spec:
  replicas: 2
  selector: { matchLabels: { app: api } }
  template:
    metadata: { labels: { app: api } }
    spec:
      containers:
        - name: app
          image: example/api
          resources: { requests: { cpu: 200m, memory: 256Mi } }
