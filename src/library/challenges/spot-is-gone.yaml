apiVersion: scalescope/v1
kind: Scenario
metadata: { name: spot-is-gone }
spec:
  duration: 30m
  cluster:
    systemPods: perNode
    nodePools:
      - { name: spot, machineType: e2-standard-4, spot: true, nodes: 4, autoscaling: { minNodes: 0, maxNodes: 6 } }
      - { name: on-demand, machineType: e2-standard-4, nodes: 0, autoscaling: { minNodes: 0, maxNodes: 10 } }
  apps:
    search: { load: 800, cpuPerRequest: 10ms, memory: 1Gi, startup: 15s }
  timeline:
    - { at: 2m, stockout: { spot: true } }
    - { at: 2m, reclaim: { pool: spot, nodes: 2 } }
    - { at: 14m, reclaim: { pool: spot, nodes: 1 } }
  challenge:
    id: spot-is-gone
    title:
      en: The day Spot ran out
      ja: Spot が消えた日
    summary:
      en: Nodes are reclaimed, and no new ones come.
      ja: ノードが回収され、代わりのノードが来ません。
    story:
      en: It is 3:00, and you are paged. Half of the nodes of `search` were reclaimed a minute ago, and no Spot machine can be had today. More may go. The `on-demand` pool is there for such a day, yet it stays empty.
      ja: '3:00、アラートを受けました。1 分前に `search` のノードの半分が回収され、今日はもう Spot のマシンが手に入りません。さらに回収されるかもしれません。こんな日のための `on-demand` プールは、なぜか空のままです。'
    onCall: { from: 3m }
    goal:
      - { served: 95.5 }
      - { cost: 0.28 }
    hints:
      - en: Select a Pending pod, and read why `on-demand` does not grow for it.
        ja: Pending の Pod を選択して、`on-demand` が増えない理由を読んでみましょう。
      - en: The pods do not merely prefer Spot. They require it, so nodes added by hand would stay empty too.
        ja: Pod は Spot を優先しているのではなく、必須にしています。手でノードを足しても、空のままです。
      - en: Remove the node selector `cloud.google.com/gke-spot` from `search`.
        ja: '`search` の nodeSelector から `cloud.google.com/gke-spot` を削除してください。'
    solution:
      explain:
        en: The node selector tied the pods to machines that could not be had. Without it, the CA adds as many on-demand nodes as they need. A ComputeClass with a fallback would have done that with nobody paged.
        ja: ノードセレクタが、手に入らないマシンに Pod を縛りつけていました。これを外せば、CA が必要な数だけオンデマンドのノードを追加します。フォールバック付きの ComputeClass なら、アラートも鳴らずに済みました。
      at: 3m
      do:
        - patch: { kind: Deployment, name: search, patch: { spec: { template: { spec: { nodeSelector: null } } } } }
    seal: 1ktm991
---
apiVersion: apps/v1
kind: Deployment
metadata: { name: search }
spec:
  replicas: 12
  selector: { matchLabels: { app: search } }
  template:
    metadata: { labels: { app: search } }
    spec:
      nodeSelector: { cloud.google.com/gke-spot: 'true' }
      containers:
        - name: app
          image: example/search
          resources: { requests: { cpu: 1, memory: 2Gi }, limits: { cpu: 1 } }
