apiVersion: scalescope/v1
kind: Scenario
metadata: { name: then-and-now }
spec:
  duration: 80m
  history: 2d
  cluster:
    rules: gke-2021
    systemPods: perNode
    resourceLimits: { cpu: 64, memory: 256Gi }
    nodePools:
      - { name: main, machineType: e2-standard-4, nodes: 1 }
      - { name: old, machineType: e2-standard-2, nodes: 1, autoscaling: { minNodes: 1, maxNodes: 1 } }
  apps:
    admin: { idleCpu: 400m, memory: 200Mi, startup: 20s, startOn: [main] }
    video: { idleCpu: 200m, memory: 200Mi, startup: 10s, shutdown: 40m, startOn: [old] }
    render: { idleCpu: 4, memory: 1Gi, startup: 10s }
  expect:
    - { at: 80m, series: cpuRequested/admin, equals: 100 }
  lesson:
    id: then-and-now
    title:
      en: 2021 and today
      ja: 2021 年と現在
    summary:
      en: The same cluster under both sets of rules.
      ja: 同じクラスタを、当時と今のルールで動かして比べます。
    claims: [CA-4, NAP-4, VPA-4]
    steps:
      - say:
          en: This playground began with an article from February 2021. Most of it still holds, from the HPA’s formula to the CA’s 50% and 10 minutes. Here are three things that do not.
          ja: このプレイグラウンドは、2021 年 2 月の記事から生まれました。HPA の式から CA の「50%・10 分」まで、その大半は今も通用します。ここでは、変わった点を 3 つ見ていきます。
        point: pool/main
      - say:
          en: '`admin` has a single pod, which requests 100m and uses {{cpuUsed/admin}}. We let its VPA act.'
          ja: '`admin` の Pod は 1 個だけで、100m をリクエストして {{cpuUsed/admin}} 使っています。この VPA を動かしてみます。'
        point: workload/admin
        until: 10m
        trials:
          - label:
              en: 2021, `Recreate`
              ja: 2021 年：`Recreate`
            do:
              - patch:
                  kind: VerticalPodAutoscaler
                  name: admin
                  patch: { spec: { updatePolicy: { updateMode: 'Recreate' } } }
            check:
              - { series: cpuRequested/admin, equals: 100 }
            explain:
              en: Nothing happens. Resizing meant evicting, and the VPA would not evict unless there were at least 2 pods.
              ja: 何も起きません。当時は大きさを変えるには退避が必要で、VPA は Pod が 2 個以上ないと退避させませんでした。
          - label:
              en: Today, `Recreate`
              ja: 現在：`Recreate`
            do:
              - cluster: { rules: gke-2026 }
              - patch:
                  kind: VerticalPodAutoscaler
                  name: admin
                  patch: { spec: { updatePolicy: { updateMode: 'Recreate' } } }
            check:
              - { series: cpuRequested/admin, atLeast: 400 }
              - { series: evictions/admin, equals: 1 }
            explain:
              en: From GKE 1.35.2 one pod is enough. It was evicted, so for a moment `admin` was down.
              ja: GKE 1.35.2 からは、Pod が 1 個でも退避させます。そのため `admin` は一時的に停止しました。
          - label:
              en: Today, `InPlaceOrRecreate`
              ja: 現在：`InPlaceOrRecreate`
            do:
              - cluster: { rules: gke-2026 }
              - patch:
                  kind: VerticalPodAutoscaler
                  name: admin
                  patch: { spec: { updatePolicy: { updateMode: 'InPlaceOrRecreate' } } }
            check:
              - { series: cpuRequested/admin, atLeast: 400 }
              - { series: evictions/admin, equals: 0 }
            explain:
              en: The pod grew while it ran. This mode is new, and still in Preview.
              ja: Pod は動いたまま大きくなりました。これは新しいモードで、まだプレビュー版です。
      - say:
          en: The node in `old` is no longer needed, but its `video` pod takes 40 minutes to finish its work.
          ja: '`old` のノードはもう不要ですが、そこにある `video` の Pod は、処理を終えるのに 40 分かかります。'
        point: pool/old
        until: 30m
        trials:
          - label:
              en: '2021'
              ja: 2021 年
            do:
              - pool: { name: old, autoscaling: { minNodes: 0, maxNodes: 1 } }
            check:
              - { series: nodes/old, equals: 0 }
            explain:
              en: The node is gone. The pod got 10 minutes, and was cut off in mid-job.
              ja: ノードは消えました。Pod に与えられたのは 10 分で、処理の途中で打ち切られました。
          - label:
              en: Today
              ja: 現在
            do:
              - cluster: { rules: gke-2026 }
              - pool: { name: old, autoscaling: { minNodes: 0, maxNodes: 1 } }
            check:
              - { series: nodes/old, equals: 1 }
              - { series: evictions/video, equals: 1 }
            explain:
              en: The node is still draining. Today a pod gets up to an hour, so the job will finish.
              ja: ノードはまだドレイン中です。現在は最大 1 時間の猶予があるので、処理は最後まで終わります。
      - say:
          en: '`render` needs 6 CPUs, and NAP has to pick a machine.'
          ja: '`render` には CPU が 6 個必要で、NAP がマシンを選びます。'
        point: workload/render
        until: 6m
        trials:
          - label:
              en: '2021'
              ja: 2021 年
            do:
              - cluster: { autoProvisioning: true }
              - scale: { app: render, replicas: 1 }
            check:
              - { kubectl: describe nodes, shows: instance-type=n1-highcpu-8 }
            explain:
              en: An N1, as the article saw.
              ja: 記事のとおり、N1 が選ばれました。
          - label:
              en: Today
              ja: 現在
            do:
              - cluster: { rules: gke-2026, autoProvisioning: true }
              - scale: { app: render, replicas: 1 }
            check:
              - { kubectl: describe nodes, shows: instance-type=e2-highcpu-8 }
            explain:
              en: An E2, which costs less.
              ja: より安い E2 が選ばれました。
      - say:
          en: Some changes you cannot try in this lesson. The cluster autoscaler supports 15,000 nodes, up from 5,000. ComputeClasses and Autopilot now sit on top of the five autoscalers, and a ComputeClass can choose another node image. To run any scenario the old way, clear the selection and set the cluster’s rule set to `gke-2021` in the inspector.
          ja: このレッスンでは試せない変更もあります。クラスタオートスケーラーが対応するノード数は 5,000 台から 15,000 台になりました。5 つのオートスケーラーの上には ComputeClass と Autopilot が加わり、ComputeClass ではノードイメージも選べます。どのシナリオも、何も選択していないときのインスペクタでルールセットを `gke-2021` にすれば、当時の動きで実行できます。
        point: pool/main
---
apiVersion: apps/v1
kind: Deployment
metadata: { name: admin }
spec:
  replicas: 1
  selector: { matchLabels: { app: admin } }
  template:
    metadata: { labels: { app: admin } }
    spec:
      containers:
        - name: app
          image: example/admin
          resources: { requests: { cpu: 100m, memory: 256Mi } }
---
apiVersion: autoscaling.k8s.io/v1
kind: VerticalPodAutoscaler
metadata: { name: admin }
spec:
  targetRef: { apiVersion: apps/v1, kind: Deployment, name: admin }
  updatePolicy: { updateMode: 'Off' }
---
apiVersion: apps/v1
kind: Deployment
metadata: { name: video }
spec:
  replicas: 1
  selector: { matchLabels: { app: video } }
  template:
    metadata: { labels: { app: video } }
    spec:
      terminationGracePeriodSeconds: 3600
      containers:
        - name: app
          image: example/video
          resources: { requests: { cpu: 300m, memory: 256Mi } }
---
apiVersion: apps/v1
kind: Deployment
metadata: { name: render }
spec:
  replicas: 0
  selector: { matchLabels: { app: render } }
  template:
    metadata: { labels: { app: render } }
    spec:
      containers:
        - name: app
          image: example/render
          resources: { requests: { cpu: 6, memory: 2Gi } }
