apiVersion: scalescope/v1
kind: Scenario
metadata: { name: hpa-metrics }
spec:
  duration: 12m
  cluster:
    systemPods: perNode
    nodePools:
      - { name: main, machineType: e2-standard-4, nodes: 2 }
  apps:
    web: { load: 60, cpuPerRequest: 10ms, memory: 150Mi, startup: 10s }
  expect:
    - { at: 3m, series: replicas/web, equals: 2 }
    - { at: 6m, series: replicas/web, equals: 3 }
  lesson:
    id: hpa-metrics
    title:
      en: What the HPA can watch
      ja: HPA が見られる指標
    summary:
      en: Percentages, plain amounts, and metrics from outside the cluster.
      ja: 使用率、絶対値、そしてクラスタの外から来る指標を試します。
    claims: [HPA-2, HPA-3]
    controls: [replicas]
    steps:
      - say:
          en: The 2 pods of `web` use {{cpuUsed/web}} of CPU each. The HPA’s target is a `Utilization` of 50%. But nobody gave these pods a CPU request.
          ja: '`web` の 2 個の Pod は、それぞれ CPU を {{cpuUsed/web}} 使っています。HPA の目標値は `Utilization` 50% です。ところが、この Pod には CPU リクエストが設定されていません。'
        point: workload/web
        predict:
          question:
            en: What will the HPA do?
            ja: HPA はどうするでしょう？
          choices:
            - en: Add pods
              ja: Pod を増やす
            - en: Remove pods
              ja: Pod を減らす
            - en: Nothing
              ja: 何もしない
          answer: 3
        until: 3m
        check:
          - { kubectl: get hpa, shows: <unknown>/50% }
          - { series: replicas/web, equals: 2 }
        explain:
          en: 50% of what? Utilization is usage divided by the request. With no request there is no percentage, and the HPA stands still.
          ja: 何の 50% でしょうか。使用率とは、使用量をリクエストで割った値です。リクエストがなければ割合を出せず、HPA は動けません。
      - say:
          en: A target can also be a plain amount for each pod, an `AverageValue`.
          ja: 目標値には、Pod 1 個あたりの絶対値である `AverageValue` も使えます。
        point: workload/web
        task:
          say:
            en: Open “Metrics, tolerance and rate limits” for `web`, and make its CPU target an `AverageValue` of `200m`.
            ja: '`web` の「指標、許容範囲、変化量の制限」を開き、CPU の目標値を `AverageValue` の `200m` に変えてください。'
          do:
            - patch:
                kind: HorizontalPodAutoscaler
                name: web
                patch:
                  {
                    spec:
                      {
                        metrics:
                          [
                            {
                              type: Resource,
                              resource: { name: cpu, target: { type: AverageValue, averageValue: 200m } },
                            },
                          ],
                      },
                  }
        until: 6m
        check:
          - { series: replicas/web, equals: 3 }
        explain:
          en: 600m in all, at 200m a pod, makes {{replicas/web}} pods. An absolute target needs no request.
          ja: 合計 600m を 1 個あたり 200m で割って、Pod は {{replicas/web}} 個です。絶対値の目標なら、リクエストは要りません。
      - say:
          en: CPU is not the only choice. The HPA can watch memory, and metrics from Cloud Monitoring. `web` gets {{load/web}} requests a second, and each pod holds {{memoryUsed/web}}.
          ja: 見られるのは CPU だけではありません。メモリや、Cloud Monitoring の指標も使えます。`web` には毎秒 {{load/web}} リクエストが届いていて、各 Pod はメモリを {{memoryUsed/web}} 使っています。
        point: chart/replicas
        until: 12m
        trials:
          - label:
              en: A custom metric, 15 requests a second for each pod
              ja: カスタム指標：Pod あたり毎秒 15 リクエスト
            do:
              - patch:
                  kind: HorizontalPodAutoscaler
                  name: web
                  patch:
                    {
                      spec:
                        {
                          metrics:
                            [
                              {
                                type: Pods,
                                pods:
                                  {
                                    metric: { name: requests_per_second },
                                    target: { type: AverageValue, averageValue: 15 },
                                  },
                              },
                            ],
                        },
                    }
            check:
              - { series: replicas/web, equals: 4 }
            explain:
              en: Each pod reports its own figure. 60 ÷ 15 is {{replicas/web}} pods.
              ja: 各 Pod が自分の値を報告します。60 ÷ 15 で、Pod は {{replicas/web}} 個です。
          - label:
              en: An external metric, `AverageValue` 10
              ja: 外部指標：`AverageValue` 10
            do:
              - patch:
                  kind: HorizontalPodAutoscaler
                  name: web
                  patch:
                    {
                      spec:
                        {
                          metrics:
                            [
                              {
                                type: External,
                                external:
                                  {
                                    metric: { name: requests_per_second },
                                    target: { type: AverageValue, averageValue: 10 },
                                  },
                              },
                            ],
                        },
                    }
            check:
              - { series: replicas/web, equals: 6 }
            explain:
              en: The load balancer reports one total, and the HPA shares it among the pods. 60 ÷ 10 is {{replicas/web}}.
              ja: ロードバランサが報告する合計値を、HPA が Pod の数で割ります。60 ÷ 10 で {{replicas/web}} 個です。
          - label:
              en: An external metric, `Value` 30
              ja: 外部指標：`Value` 30
            do:
              - patch:
                  kind: HorizontalPodAutoscaler
                  name: web
                  patch:
                    {
                      spec:
                        {
                          metrics:
                            [
                              {
                                type: External,
                                external: { metric: { name: requests_per_second }, target: { type: Value, value: 30 } },
                              },
                            ],
                        },
                    }
            check:
              - { series: replicas/web, equals: 12 }
            explain:
              en: A `Value` is compared as it is. 60 stays twice 30 however many pods there are, so the HPA doubles up to its maximum. Use it for figures that more pods bring down, such as waiting time. Kubernetes refuses a `Value` for CPU and memory.
              ja: '`Value` は、割らずにそのまま比べます。Pod が何個になっても 60 は 30 の 2 倍のままなので、HPA は上限まで倍々に増やします。待ち時間のように、Pod を増やせば下がる値に使いましょう。なお、Kubernetes は CPU やメモリの `Value` を受け付けません。'
          - label:
              en: Memory, 100Mi for each pod
              ja: メモリ：Pod あたり 100Mi
            do:
              - patch:
                  kind: HorizontalPodAutoscaler
                  name: web
                  patch:
                    {
                      spec:
                        {
                          metrics:
                            [
                              {
                                type: Resource,
                                resource: { name: memory, target: { type: AverageValue, averageValue: 100Mi } },
                              },
                            ],
                        },
                    }
            check:
              - { series: replicas/web, equals: 12 }
            explain:
              en: Every new pod holds {{memoryUsed/web}} too, so the average never falls and the HPA runs to its maximum. Memory is a good signal only if it follows the load.
              ja: 新しい Pod も {{memoryUsed/web}} 使うので平均は下がらず、HPA は上限まで増やしてしまいます。メモリが良い指標になるのは、負荷に連動する場合だけです。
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
