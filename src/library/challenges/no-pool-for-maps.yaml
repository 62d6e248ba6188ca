apiVersion: scalescope/v1
kind: Scenario
metadata: { name: no-pool-for-maps }
spec:
  duration: 15m
  cluster:
    systemPods: perNode
    autoProvisioning: true
    resourceLimits: { cpu: 100, memory: 400Gi }
    nodePools:
      - name: infra
        machineType: e2-standard-2
        nodes: 1
        taints: [{ key: reserved, value: infra, effect: NoSchedule }]
  apps:
    router: { load: 20, cpuPerRequest: 10ms, memory: 300Mi, startup: 10s }
  challenge:
    id: no-pool-for-maps
    title:
      en: No pool for the maps team
      ja: maps チームのプールができない
    summary:
      en: Auto-provisioning is on, and the pod waits for ever.
      ja: 自動プロビジョニングは有効なのに、Pod は待ち続けています。
    story:
      en: '`router` is meant to run on nodes of its own, labelled `team=maps`. NAP should make them, and does not. Get `router` serving on a new node. The `infra` pool is not yours.'
      ja: '`router` は、`team=maps` ラベルの付いた専用ノードで動かす予定です。NAP がそのノードを作るはずなのに、作ってくれません。`router` を新しいノードで動かしてください。`infra` プールは他チームのものです。'
    notes:
      - at: 5m
        point: pending
        say:
          en: Five minutes, and no node has been ordered.
          ja: 5 分たっても、ノードは手配されていません。
    goal:
      - { served: 99.5, from: 6m }
      - kubectl: describe nodes
        shows: team=maps:NoSchedule
        say:
          en: The team has a node of its own
          ja: チーム専用のノードがある
      - { cost: 0.05 }
    lockPools: true
    hints:
      - en: Select the Pending pod, and read what NAP says about it.
        ja: Pending の Pod を選択して、NAP の言い分を読んでみてください。
      - en: NAP puts a custom label on a pool only together with a taint.
        ja: NAP は、独自のラベルを必ず Taint とセットでプールに付けます。
      - en: Give `router` a toleration for `team=maps:NoSchedule`.
        ja: '`router` に `team=maps:NoSchedule` の Toleration を付けてください。'
    solution:
      explain:
        en: The pod asked for the label without tolerating the matching taint, so no pool that NAP could make would suit it. With both, NAP makes a pool that only this team can use.
        ja: この Pod はラベルを要求していましたが、対応する Taint を許容していませんでした。そのため、NAP が作れるどのプールにも載れなかったのです。両方そろえば、NAP はこのチーム専用のプールを作ります。
      do:
        - patch:
            kind: Deployment
            name: router
            patch: { spec: { template: { spec: { tolerations: [{ key: team, value: maps, effect: NoSchedule }] } } } }
    seal: 1jnezxe
---
apiVersion: apps/v1
kind: Deployment
metadata: { name: router }
spec:
  replicas: 1
  selector: { matchLabels: { app: router } }
  template:
    metadata: { labels: { app: router } }
    spec:
      nodeSelector: { team: maps }
      containers:
        - name: app
          image: example/router
          resources: { requests: { cpu: 500m, memory: 512Mi } }
