apiVersion: scalescope/v1
kind: Scenario
metadata: { name: vpa-evicts }
spec:
  duration: 20m
  history: 2d
  cluster:
    systemPods: none
    nodePools:
      - { name: main, machineType: e2-standard-2, nodes: 1 }
  apps:
    web: { idleCpu: 380m, memory: 600Mi, startup: 30s }
  expect:
    - { at: 12m, series: pendingPods, equals: 1 }
    - { at: 20m, series: readyPods/web, equals: 5 }
  lesson:
    id: vpa-evicts
    title:
      en: How the VPA resizes a pod
      ja: VPA が Pod の大きさを変えるしくみ
    summary:
      en: Evict, replace, and hope that there is room.
      ja: 退避させて、作り直して、空きがあることを祈ります。
    claims: [VPA-4, VPA-5]
    controls: [vpa, pools]
    steps:
      - say:
          en: Five pods each request 100m and use {{cpuUsed/web}}. The VPA resizes a pod by evicting it. A PodDisruptionBudget says that at most 1 pod of `web` may be down.
          ja: 5 個の Pod は、それぞれ 100m をリクエストして、{{cpuUsed/web}} を使っています。VPA は Pod を退避（evict）させて大きさを変えます。PodDisruptionBudget により、`web` で同時に止められる Pod は 1 個までです。
        point: workload/web
        task:
          say:
            en: Change the VPA mode to `Recreate`.
            ja: VPA のモードを `Recreate` に変えてください。
          do:
            - patch:
                kind: VerticalPodAutoscaler
                name: web
                patch: { spec: { updatePolicy: { updateMode: 'Recreate' } } }
        predict:
          question:
            en: How many pods go in the VPA’s first round?
            ja: VPA の最初の 1 回で、Pod はいくつ退避されるでしょう？
          choices: [1, 2, 5]
          answer: 1
        until: 1m15s
        check:
          - { series: evictions/web, equals: 1 }
          - { series: readyPods/web, equals: 4 }
        explain:
          en: The budget sets the pace. Without one, the VPA would take up to half of the pods at a time.
          ja: ペースを決めるのは PodDisruptionBudget です。これがなければ、VPA は最大で半数の Pod を一度に退避させます。
      - say:
          en: The replacement is wider than its siblings.
          ja: 作り直された Pod は、ほかの Pod より幅が広くなっています。
        point: pool/main
        predict:
          question:
            en: What CPU request does the Deployment’s manifest say now?
            ja: いま、Deployment のマニフェストの CPU リクエストはどうなっているでしょう？
          choices:
            - en: Still 100m
              ja: 100m のまま
            - en: The VPA’s Target
              ja: VPA の Target の値
          answer: 1
        check:
          - { kubectl: get deployment web -o yaml, shows: 'cpu: 100m' }
        explain:
          en: The VPA never edits your Deployment. It rewrites each new pod’s request on the way in, at admission.
          ja: VPA が Deployment を書き換えることはありません。新しい Pod が受け付けられる瞬間（アドミッション）に、その Pod のリクエストだけを書き換えます。
      - say:
          en: The VPA carries on, one pod a minute, and wants {{vpaCpuTarget/web}} for each of the five. The only node has {{cpuAllocatable}} to give, and its pool has a fixed size.
          ja: VPA は 5 個すべてを {{vpaCpuTarget/web}} にしようと、1 分に 1 個ずつ続けます。ノードは 1 台だけで、割り当てられる CPU は {{cpuAllocatable}}、プールの台数は固定です。
        point: pool/main
        predict:
          question:
            en: How does the resizing end?
            ja: 大きさの変更は、最後にどうなるでしょう？
          choices:
            - en: All five run
              ja: 5 個とも動く
            - en: The VPA stops before the last one
              ja: VPA が最後の 1 個の手前でやめる
            - en: One pod is left with nowhere to go
              ja: 1 個が行き場を失う
          answer: 3
        until: 12m
        check:
          - { series: pendingPods, equals: 1 }
          - { series: readyPods/web, equals: 4 }
        explain:
          en: The VPA evicted a healthy pod, and its larger replacement fits nowhere. With no node autoscaler it stays Pending for good.
          ja: VPA は元気な Pod を退避させましたが、大きくなった代わりの Pod はどこにも載りません。ノードのオートスケーラーがなければ、ずっと Pending のままです。
      - say:
          en: A VPA needs a partner that can add nodes.
          ja: VPA には、ノードを増やしてくれる相棒が必要です。
        point: pending
        task:
          say:
            en: Turn on Autoscaling for the pool `main`, with 1 to 3 nodes.
            ja: プール `main` の自動スケーリングを有効にし、1〜3 台にしてください。
          do:
            - pool: { name: main, autoscaling: { minNodes: 1, maxNodes: 3 } }
        until: 20m
        check:
          - { series: nodes, equals: 2 }
          - { series: readyPods/web, equals: 5 }
        explain:
          en: The CA added a node, and all {{readyPods/web}} pods run at their proper size. Use the VPA together with the CA or NAP.
          ja: CA がノードを足し、{{readyPods/web}} 個の Pod がすべて適切な大きさで動いています。VPA は、CA か NAP と組み合わせて使いましょう。
---
apiVersion: apps/v1
kind: Deployment
metadata: { name: web }
spec:
  replicas: 5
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
---
apiVersion: policy/v1
kind: PodDisruptionBudget
metadata: { name: web }
spec:
  maxUnavailable: 1
  selector: { matchLabels: { app: web } }
