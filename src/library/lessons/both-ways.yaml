apiVersion: scalescope/v1
kind: Scenario
metadata: { name: both-ways }
spec:
  duration: 1h
  history: 8d
  cluster:
    systemPods: perNode
    nodePools:
      - { name: main, machineType: e2-standard-4, nodes: 3 }
  apps:
    web: { load: 150, cpuPerRequest: 10ms, memory: 300Mi, startup: 10s }
  expect:
    - { at: 20m, series: replicas/web, equals: 6 }
    - { at: 30m, series: replicas/web, equals: 10 }
  lesson:
    id: both-ways
    title:
      en: HPA and VPA together, or an MPA
      ja: HPA と VPA の併用、そして MPA
    summary:
      en: When two autoscalers fight, and two ways to make peace.
      ja: 2 つのオートスケーラーがぶつかる場面と、仲直りさせる 2 つの方法です。
    claims: [VPA-8, MPA-1, MPA-2]
    controls: [load, autoscalers]
    steps:
      - say:
          en: '`web` has {{replicas/web}} pods at 50% CPU, and its load never changes. We want both the right number of pods and the right size, so we add a VPA and an HPA.'
          ja: '`web` の Pod は {{replicas/web}} 個で CPU 使用率は 50%、負荷はずっと一定です。Pod の数も大きさも適切にしたいので、VPA と HPA を両方付けてみます。'
        point: chart/replicas
        until: 1h
        trials:
          - label:
              en: A VPA, and an HPA on CPU
              ja: VPA と、CPU を見る HPA
            do:
              - apply:
                  apiVersion: autoscaling/v2
                  kind: HorizontalPodAutoscaler
                  metadata: { name: web }
                  spec:
                    scaleTargetRef: { apiVersion: apps/v1, kind: Deployment, name: web }
                    minReplicas: 2
                    maxReplicas: 16
                    metrics:
                      - {
                          type: Resource,
                          resource: { name: cpu, target: { type: Utilization, averageUtilization: 50 } },
                        }
              - apply:
                  apiVersion: autoscaling.k8s.io/v1
                  kind: VerticalPodAutoscaler
                  metadata: { name: web }
                  spec:
                    targetRef: { apiVersion: apps/v1, kind: Deployment, name: web }
                    updatePolicy: { updateMode: 'Recreate' }
            check:
              - { series: replicas/web, atLeast: 9 }
              - { series: load/web, equals: 150 }
            explain:
              en: '{{replicas/web}} pods for the same load. The VPA trimmed the request, so the same usage became a higher percentage, so the HPA added pods. Over days this repeats. An HPA on memory clashes in the same way.'
              ja: 負荷は同じなのに、Pod が {{replicas/web}} 個に増えました。VPA がリクエストを削ると、同じ使用量でも使用率が上がり、HPA が Pod を足すからです。日がたつにつれ、これが繰り返されます。メモリを見る HPA でも同じ衝突が起きます。
          - label:
              en: A VPA, and an HPA on requests a second
              ja: VPA と、毎秒リクエスト数を見る HPA
            do:
              - apply:
                  apiVersion: autoscaling/v2
                  kind: HorizontalPodAutoscaler
                  metadata: { name: web }
                  spec:
                    scaleTargetRef: { apiVersion: apps/v1, kind: Deployment, name: web }
                    minReplicas: 2
                    maxReplicas: 16
                    metrics:
                      - {
                          type: External,
                          external:
                            { metric: { name: requests_per_second }, target: { type: AverageValue, averageValue: 25 } },
                        }
              - apply:
                  apiVersion: autoscaling.k8s.io/v1
                  kind: VerticalPodAutoscaler
                  metadata: { name: web }
                  spec:
                    targetRef: { apiVersion: apps/v1, kind: Deployment, name: web }
                    updatePolicy: { updateMode: 'Recreate' }
            check:
              - { series: replicas/web, equals: 6 }
              - { series: cpuRequested/web, atMost: 350 }
            explain:
              en: Peace. Nothing that the VPA does can change a custom or external metric, so each does its own job.
              ja: 平和です。VPA が何をしてもカスタム指標や外部指標は変わらないので、それぞれが自分の仕事に専念できます。
      - say:
          en: If you do want to scale on CPU, GKE has the MPA. These pods request 500m and 1Gi, and use {{cpuUsed/web}} and {{memoryUsed/web}}.
          ja: それでも CPU でスケールしたいときのために、GKE には MPA があります。この Pod は 500m と 1Gi をリクエストし、{{cpuUsed/web}} と {{memoryUsed/web}} を使っています。
        point: workload/web
        task:
          say:
            en: Give `web` an MPA with a CPU target of 50%.
            ja: '`web` に、CPU 目標値 50% の MPA を付けてください。'
          do:
            - apply:
                apiVersion: autoscaling.gke.io/v1beta1
                kind: MultidimPodAutoscaler
                metadata: { name: web }
                spec:
                  scaleTargetRef: { apiVersion: apps/v1, kind: Deployment, name: web }
                  goals:
                    metrics:
                      - {
                          type: Resource,
                          resource: { name: cpu, target: { type: Utilization, averageUtilization: 50 } },
                        }
                  constraints:
                    global: { minReplicas: 2, maxReplicas: 16 }
                    containerControlledResources: [memory]
                  policy: { updateMode: Auto }
        predict:
          question:
            en: Which request will it correct?
            ja: MPA が直すのは、どのリクエストでしょう？
          choices:
            - CPU
            - en: Memory
              ja: メモリ
            - en: Both
              ja: 両方
          answer: 2
        until: 20m
        check:
          - { series: cpuRequested/web, equals: 500 }
          - { series: memoryRequested/web, atMost: 500 }
          - { series: replicas/web, equals: 6 }
        explain:
          en: Only memory. The CPU request stays put, so the CPU percentage still means something.
          ja: メモリだけです。CPU リクエストは動かさないので、CPU 使用率は意味を保ちます。
      - say:
          en: CPU is left to the other half of the MPA.
          ja: CPU は、MPA のもう半分が受け持ちます。
        point: chart/replicas
        task:
          say:
            en: Raise the Load of `web` to 250.
            ja: '`web` の負荷を 250 に上げてください。'
          do:
            - load: { app: web, to: 250 }
        until: 30m
        check:
          - { series: replicas/web, equals: 10 }
        explain:
          en: Replicas follow CPU, and size follows memory. That is the only combination that an MPA offers.
          ja: レプリカ数は CPU に、大きさはメモリに従います。MPA で選べる組み合わせは、これだけです。
      - say:
          en: You created one object.
          ja: 作ったオブジェクトは 1 つだけでした。
        point: workload/web
        predict:
          question:
            en: What do `kubectl get hpa` and `kubectl get vpa` list?
            ja: '`kubectl get hpa` と `kubectl get vpa` には何が表示されるでしょう？'
          choices:
            - en: Nothing
              ja: 何も表示されない
            - en: One each, named after the MPA
              ja: MPA と同じ名前のものが 1 つずつ
          answer: 2
        check:
          - { kubectl: get hpa, shows: web }
          - { kubectl: get vpa, shows: web }
        explain:
          en: An MPA is an HPA and a VPA that have agreed on who does what. Both appear under its name.
          ja: MPA の正体は、役割分担を決めた HPA と VPA です。どちらも MPA と同じ名前で表示されます。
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
          resources: { requests: { cpu: 500m, memory: 1Gi } }
