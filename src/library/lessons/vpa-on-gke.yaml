apiVersion: scalescope/v1
kind: Scenario
metadata: { name: vpa-on-gke }
spec:
  duration: 50m
  history: 2d
  cluster:
    systemPods: none
    nodePools:
      - { name: main, machineType: e2-standard-2, nodes: 1, autoscaling: { minNodes: 1, maxNodes: 3 } }
      - { name: solo, machineType: e2-standard-2, nodes: 1 }
  apps:
    web: { idleCpu: 380m, memory: 600Mi, startup: 30s }
    solver: { idleCpu: 3, memory: 600Mi, startup: 30s }
  timeline:
    - { at: 0s, stallVpa: {} }
    - at: 0s
      apply:
        apiVersion: autoscaling.k8s.io/v1
        kind: VerticalPodAutoscaler
        metadata: { name: web }
        spec:
          targetRef: { apiVersion: apps/v1, kind: Deployment, name: web }
          updatePolicy: { updateMode: 'Off' }
    - at: 0s
      apply:
        apiVersion: autoscaling.k8s.io/v1
        kind: VerticalPodAutoscaler
        metadata: { name: solver }
        spec:
          targetRef: { apiVersion: apps/v1, kind: Deployment, name: solver }
          updatePolicy: { updateMode: 'Off' }
  expect:
    - { at: 33m, series: vpaCpuTarget/solver, equals: 1930 }
  lesson:
    id: vpa-on-gke
    title:
      en: GKE’s own VPA
      ja: GKE 版の VPA
    summary:
      en: Four things it does better than the open-source one, and one way it gets stuck.
      ja: オープンソース版より優れた 4 つの点と、止まってしまう 1 つのケースを見ます。
    claims: [VPA-6, VPA-7]
    steps:
      - say:
          en: Two apps have been running for two days, and each has just been given a VPA. On GKE the VPA lives in the control plane, which Google runs. Today it is having a bad day.
          ja: 2 日前から動いている 2 つのアプリに、たった今 VPA を付けました。GKE の VPA は、Google が運用するコントロールプレーンの中にいます。ただ、今日はどうも調子が悪いようです。
        point: workload/web
        until: 30m
        check:
          - { kubectl: get vpa web, shows: 'False' }
          - { kubectl: get pods --all-namespaces, lacks: vpa }
        explain:
          en: Half an hour, and still `RecommendationProvided=False`. There is no VPA pod to restart, because GKE’s VPA takes no room on your nodes.
          ja: 30 分たっても `RecommendationProvided=False` のままです。GKE の VPA はノード上の場所を使わないので、再起動できる VPA の Pod もありません。
      - say:
          en: The stall lasts until the control plane restarts, as it does in an upgrade.
          ja: この停止は、アップグレードなどでコントロールプレーンが再起動するまで続きます。
        point: workload/web
        task:
          say:
            en: End the fault, with its button under the graph. That restarts the control plane.
            ja: グラフの下のボタンで障害を終了させてください。コントロールプレーンが再起動します。
          do:
            - recover: { fault: stallVpa }
        predict:
          question:
            en: How long until there is good advice?
            ja: 信頼できる推奨値が出るまで、どれくらいかかるでしょう？
          choices:
            - en: A minute or so
              ja: 1 分ほど
            - en: Days, while it gathers data
              ja: データがたまるまで数日
          answer: 1
        until: 33m
        check:
          - { series: vpaCpuTarget/web, atLeast: 400, atMost: 500 }
        explain:
          en: GKE’s VPA uses the metrics that were collected before it was switched on. It already knows the last two days.
          ja: GKE の VPA は、有効にする前に集められた指標も使います。過去 2 日間のことを、最初から知っているのです。
      - say:
          en: '`solver` would like 3 CPUs. The largest node here has 1930m to give.'
          ja: '`solver` は CPU を 3 個使いたがっています。このクラスタで最大のノードでも、割り当てられるのは 1930m です。'
        point: workload/solver
        predict:
          question:
            en: What is its Target?
            ja: Target はいくつでしょう？
          choices:
            - 1930m
            - en: More than 3000m
              ja: 3000m 以上
          answer: 1
        check:
          - { series: vpaCpuTarget/solver, equals: 1930 }
          - { series: vpaCpuUncapped/solver, atLeast: 3000 }
        explain:
          en: GKE’s VPA does not recommend a pod that no node could hold.
          ja: GKE の VPA は、どのノードにも載らない大きさを推奨しません。
      - say:
          en: Now let the VPA resize `web`. Its five pods will no longer fit on their one node.
          ja: では、VPA に `web` の大きさを変えさせましょう。5 個の Pod は、今の 1 台には収まらなくなります。
        point: pool/main
        until: 50m
        trials:
          - label:
              en: As things are
              ja: そのまま
            do:
              - patch:
                  kind: VerticalPodAutoscaler
                  name: web
                  patch: { spec: { updatePolicy: { updateMode: 'Recreate' } } }
            check:
              - { series: nodes/main, equals: 2 }
              - { series: readyPods/web, equals: 5 }
            explain:
              en: Read the Decisions tab. The VPA asked the CA for room, and waited for the new node before it evicted the last pod.
              ja: 「判断」タブを見てください。VPA は CA に空きを用意させ、新しいノードを待ってから最後の Pod を退避させました。
          - label:
              en: Under a quota of 1600m
              ja: 1600m のクォータがある場合
            do:
              - apply:
                  apiVersion: v1
                  kind: ResourceQuota
                  metadata: { name: team }
                  spec: { hard: { requests.cpu: 1600m } }
              - patch:
                  kind: VerticalPodAutoscaler
                  name: web
                  patch: { spec: { updatePolicy: { updateMode: 'Recreate' } } }
            check:
              - { series: cpuRequested/web, equals: 300 }
              - { series: readyPods/web, equals: 5 }
            explain:
              en: '`solver` holds 100m of the quota, which leaves {{cpuRequested/web}} for each of {{readyPods/web}} pods. The VPA stops there, so no pod is refused.'
              ja: クォータのうち 100m は `solver` が使っているので、{{readyPods/web}} 個の Pod に残るのは {{cpuRequested/web}} ずつです。VPA はそこで止めるため、作成を拒否される Pod はありません。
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
      nodeSelector: { cloud.google.com/gke-nodepool: main }
      containers:
        - name: app
          image: example/web
          resources: { requests: { cpu: 100m, memory: 700Mi } }
---
apiVersion: apps/v1
kind: Deployment
metadata: { name: solver }
spec:
  replicas: 1
  selector: { matchLabels: { app: solver } }
  template:
    metadata: { labels: { app: solver } }
    spec:
      nodeSelector: { cloud.google.com/gke-nodepool: solo }
      containers:
        - name: app
          image: example/solver
          resources: { requests: { cpu: 100m, memory: 700Mi } }
