apiVersion: scalescope/v1
kind: Scenario
metadata: { name: autopilot-bill }
spec:
  duration: 15m
  cluster: { mode: autopilot }
  apps:
    web: { load: 50, cpuPerRequest: 10ms, memory: 600Mi, startup: 10s }
    cache: { load: 50, cpuPerRequest: 1ms, memory: 5Gi, startup: 10s }
  expect:
    - { at: 15m, series: cpuRequested/cache, equals: 1000 }
  lesson:
    id: autopilot-bill
    title:
      en: What Autopilot charges for
      ja: Autopilot の料金の決まり方
    summary:
      en: The bill follows requests, after Autopilot has adjusted them.
      ja: 料金は、Autopilot が調整したあとのリクエストで決まります。
    controls: [load, requests]
    steps:
      - say:
          en: On Autopilot, GKE makes the nodes, and by default you pay for pods. `web` has four pods that request 1 CPU each. The hourly cost is {{costPerHour}}.
          ja: Autopilot では GKE がノードを用意し、料金はデフォルトでは Pod にかかります。`web` には、CPU を 1 ずつリクエストする Pod が 4 個あります。1 時間あたりのコストは {{costPerHour}} です。
        point: chart/cost
        task:
          say:
            en: Double the Load of `web`, to 100.
            ja: '`web` の負荷を 2 倍の 100 にしてください。'
          do:
            - load: { app: web, to: 100 }
        predict:
          question:
            en: The pods use twice the CPU. What does the bill do?
            ja: Pod の CPU 使用量は 2 倍になります。料金はどうなるでしょう？
          choices:
            - en: It rises
              ja: 上がる
            - en: It stays the same
              ja: 変わらない
            - en: It falls
              ja: 下がる
          answer: 2
        until: 3m
        check:
          - { series: cpuUsed/web, equals: 250 }
          - { series: costPerHour, atLeast: 0.273, atMost: 0.275 }
        explain:
          en: Still {{costPerHour}}. You pay for what pods request, used or not. Each pod uses only {{cpuUsed/web}} of the {{cpuRequested/web}} that it requests.
          ja: '{{costPerHour}} のままです。料金は、使ったかどうかに関係なく Pod のリクエストにかかります。各 Pod が使っているのは、リクエストした {{cpuRequested/web}} のうち {{cpuUsed/web}} だけです。'
      - say:
          en: So the way to save is to request less.
          ja: つまり、節約するにはリクエストを減らします。
        point: workload/web
        task:
          say:
            en: Set the CPU request of `web` to `500m`.
            ja: '`web` の CPU リクエストを `500m` にしてください。'
          do:
            - patch:
                {
                  kind: Deployment,
                  name: web,
                  patch:
                    {
                      spec:
                        { template: { spec: { containers: [{ name: app, resources: { requests: { cpu: 500m } } }] } } },
                    },
                }
        until: 9m
        check:
          - { series: costPerHour, atLeast: 0.184, atMost: 0.186 }
          - { series: servedPercent/web, atLeast: 99.9 }
        explain:
          en: The hourly cost fell to {{costPerHour}} as soon as the pods were replaced. On a Standard cluster you would save nothing until a whole node could go.
          ja: Pod が入れ替わるとすぐに、1 時間あたりのコストは {{costPerHour}} に下がりました。Standard クラスタなら、ノードを丸ごと 1 台減らせるまで料金は変わりません。
      - say:
          en: '`cache` requests 1 CPU and 6.5Gi of memory. It needs the memory, but uses only {{cpuUsed/cache}} of CPU.'
          ja: '`cache` のリクエストは CPU が 1、メモリが 6.5Gi です。メモリは必要ですが、CPU は {{cpuUsed/cache}} しか使っていません。'
        point: workload/cache
        task:
          say:
            en: Set the CPU request of `cache` to `100m`.
            ja: '`cache` の CPU リクエストを `100m` にしてください。'
          do:
            - patch:
                {
                  kind: Deployment,
                  name: cache,
                  patch:
                    {
                      spec:
                        { template: { spec: { containers: [{ name: app, resources: { requests: { cpu: 100m } } }] } } },
                    },
                }
        predict:
          question:
            en: What does the bill do this time?
            ja: 今度は、料金はどうなるでしょう？
          choices:
            - en: It rises
              ja: 上がる
            - en: It stays the same
              ja: 変わらない
            - en: It falls
              ja: 下がる
          answer: 2
        until: 15m
        check:
          - { kubectl: get deployment cache -o yaml, shows: 'cpu: 100m' }
          - { series: cpuRequested/cache, equals: 1000 }
          - { series: costPerHour, atLeast: 0.184, atMost: 0.186 }
        explain:
          en: Autopilot’s default class allows at most 6.5Gi for each CPU, so it raised the request back to {{cpuRequested/cache}}. The scheduler, the HPA and the bill all go by the raised request.
          ja: Autopilot のデフォルトのクラスでは、メモリは 1 CPU あたり 6.5Gi までです。そのため、リクエストは {{cpuRequested/cache}} に引き上げられました。スケジューラーも HPA も料金も、引き上げ後のリクエストに従います。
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
          resources: { requests: { cpu: 1, memory: 1Gi } }
---
apiVersion: apps/v1
kind: Deployment
metadata: { name: cache }
spec:
  replicas: 1
  selector: { matchLabels: { app: cache } }
  template:
    metadata: { labels: { app: cache } }
    spec:
      containers:
        - name: app
          image: example/cache
          resources: { requests: { cpu: 1, memory: 6656Mi } }
