apiVersion: scalescope/v1
kind: Scenario
metadata: { name: hidden-ceiling }
spec:
  duration: 25m
  cluster:
    systemPods: perNode
    autoProvisioning: true
    resourceLimits: { cpu: 16, memory: 1000Gi }
    nodePools:
      - { name: web, machineType: e2-standard-4, nodes: 3, autoscaling: { minNodes: 1, maxNodes: 10 } }
  apps:
    indexer: { load: 600, cpuPerRequest: 10ms, memory: 800Mi, startup: 10s }
  timeline:
    - { at: 1m, scale: { app: indexer, replicas: 7 } }
    - { at: 8m, load: { app: indexer, to: 1600, over: 1m } }
  challenge:
    id: hidden-ceiling
    title:
      en: The hidden ceiling
      ja: 見えない天井
    summary:
      en: A pool that may have 10 nodes stops at 4.
      ja: 10 台まで増やせるはずのプールが、4 台で止まります。
    story:
      en: '`indexer` is scaled to 7 pods at 1:00, in good time for a big import at 8:00. Three of them never start. Get the import served.'
      ja: 8:00 の大量インポートに備えて、`indexer` は 1:00 に 7 個へ増やされます。ところが、そのうち 3 個がいつまでも起動しません。インポートをさばけるようにしてください。
    notes:
      - at: 10m
        point: pending
        say:
          en: Three pods wait while requests fail.
          ja: リクエストが失敗しているのに、3 個の Pod は待ったままです。
    goal:
      - { served: 99.5 }
      - { series: pendingPods, atMost: 0, from: 8m }
      - { cost: 0.45 }
    hints:
      - en: Select a Pending pod, and read why no node is coming.
        ja: Pending の Pod を選択して、ノードが来ない理由を読んでみてください。
      - en: A pool’s maximum is not the only limit. Select NAP, and look at its limits.
        ja: 上限は、プールの最大台数だけではありません。NAP を選択して、その上限を見てください。
      - en: Seven nodes of 4 vCPU need a cluster limit of at least 28.
        ja: 4 vCPU のノード 7 台には、28 以上のクラスタ上限が必要です。
    solution:
      explain:
        en: The limit of 16 vCPU was entered for auto-provisioning, but it binds every pool. Four nodes use all of it. With 48, all seven pods get a node.
        ja: 16 vCPU という上限は自動プロビジョニング用に入力されたものですが、すべてのプールに効きます。ノード 4 台で使い切ってしまうのです。48 にすれば、7 個の Pod すべてにノードが用意されます。
      do:
        - cluster: { resourceLimits: { cpu: 48 } }
    seal: 136ol5h
---
apiVersion: apps/v1
kind: Deployment
metadata: { name: indexer }
spec:
  replicas: 3
  selector: { matchLabels: { app: indexer } }
  template:
    metadata: { labels: { app: indexer } }
    spec:
      containers:
        - name: app
          image: example/indexer
          resources: { requests: { cpu: 2500m, memory: 1Gi }, limits: { cpu: 2500m } }
