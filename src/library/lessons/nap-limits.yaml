apiVersion: scalescope/v1
kind: Scenario
metadata: { name: nap-limits }
spec:
  duration: 22m
  cluster:
    systemPods: perNode
    autoProvisioning: true
    resourceLimits: { cpu: 6, memory: 200Gi }
    nodePools:
      - { name: main, machineType: e2-standard-2, nodes: 1, autoscaling: { minNodes: 1, maxNodes: 10 } }
  apps:
    render: { idleCpu: 3, memory: 500Mi, startup: 10s }
    web: { idleCpu: 800m, memory: 300Mi, startup: 10s }
  timeline:
    - { at: 11m10s, scale: { app: web, replicas: 3 } }
  expect:
    - { at: 5m, series: pendingPods, equals: 1 }
    - { at: 16m, series: nodes/main, equals: 1 }
    - { at: 22m, series: pendingPods, equals: 0 }
  lesson:
    id: nap-limits
    title:
      en: The limit that binds everything
      ja: すべてを縛る上限
    summary:
      en: Two surprises in the cluster’s CPU limit.
      ja: クラスタの CPU 上限に潜む、2 つの落とし穴です。
    claims: [NAP-2, CA-7]
    controls: [cluster]
    steps:
      - say:
          en: NAP needs a limit, so that it cannot spend without end. Here it is 6 vCPU, and the one node takes 2. `render` asks for exactly 4.
          ja: NAP には、際限なくお金を使わないよう上限を設定します。ここでは 6 vCPU で、既存のノードが 2 を使っています。`render` のリクエストは、ちょうど 4 です。
        point: pending
        predict:
          question:
            en: 2 + 4 = 6. Does `render` get a node?
            ja: 2 + 4 = 6 です。`render` にノードは用意されるでしょうか？
          choices:
            - en: Yes
              ja: される
            - en: No
              ja: されない
          answer: 2
        until: 5m
        check:
          - { series: pendingPods/render, equals: 1 }
          - { series: nodes, equals: 1 }
        explain:
          en: A machine keeps some CPU for itself. Of 4 vCPU only 3920m is allocatable, so the pod needs the next size up, 8 vCPU. That would pass the limit.
          ja: マシンは CPU の一部を自分用に確保します。4 vCPU のうち割り当て可能なのは 3920m だけなので、この Pod にはひとつ上の 8 vCPU が必要です。それでは上限を超えてしまいます。
      - say:
          en: The limit counts whole machines, not requests.
          ja: 上限が数えるのは、リクエストではなくマシン全体の大きさです。
        point: pending
        task:
          say:
            en: Raise the cluster’s CPU limit to 10.
            ja: クラスタの CPU の上限を 10 に上げてください。
          do:
            - cluster: { resourceLimits: { cpu: 10 } }
        until: 11m
        check:
          - { series: readyPods/render, equals: 1 }
        explain:
          en: 2 + 8 = 10, and the pod runs. The cluster is now exactly at its limit.
          ja: 2 + 8 = 10 で、Pod が動きました。クラスタはちょうど上限に達しています。
      - say:
          en: '`web` runs only on `main`, a hand-made pool that may grow to 10 nodes. It is about to need two more.'
          ja: '`web` は、手作業で作ったプール `main` でだけ動きます。このプールは 10 台まで増やせます。まもなく、あと 2 台必要になります。'
        point: pool/main
        predict:
          question:
            en: Does NAP’s limit apply to a pool that NAP did not make?
            ja: NAP の上限は、NAP が作っていないプールにも効くでしょうか？
          choices:
            - en: Yes
              ja: 効く
            - en: No
              ja: 効かない
          answer: 1
        until: 16m
        check:
          - { series: nodes/main, equals: 1 }
          - { series: pendingPods/web, equals: 2 }
          - { reason: no.scale.up.mig.skipped }
        explain:
          en: It binds every pool, and so does the memory limit. In GKE’s visibility log, look under `noDecisionStatus.noScaleUp.skippedMigs` for this reason and the words “max cluster cpu limit reached”.
          ja: 上限はすべてのプールに効きます。メモリの上限も同じです。GKE の可視化ログでは、`noDecisionStatus.noScaleUp.skippedMigs` の下に、この理由と「max cluster cpu limit reached」という文言が出ます。
      - say:
          en: Set the limit for the whole cluster at its busiest.
          ja: 上限は、クラスタ全体のピークに合わせて決めましょう。
        point: pool/main
        task:
          say:
            en: Raise the CPU limit to 20.
            ja: CPU の上限を 20 に上げてください。
          do:
            - cluster: { resourceLimits: { cpu: 20 } }
        until: 22m
        check:
          - { series: nodes/main, equals: 3 }
          - { series: pendingPods, equals: 0 }
        explain:
          en: '`main` grew at once. When a pool stops short of its maximum, check the cluster’s limits first.'
          ja: '`main` はすぐに増えました。プールが上限の手前で止まったら、まずクラスタの上限を疑いましょう。'
---
apiVersion: apps/v1
kind: Deployment
metadata: { name: render }
spec:
  replicas: 1
  selector: { matchLabels: { app: render } }
  template:
    metadata: { labels: { app: render } }
    spec:
      containers:
        - name: app
          image: example/render
          resources: { requests: { cpu: 4, memory: 2Gi } }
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
      nodeSelector: { cloud.google.com/gke-nodepool: main }
      containers:
        - name: app
          image: example/web
          resources: { requests: { cpu: 1200m, memory: 512Mi } }
