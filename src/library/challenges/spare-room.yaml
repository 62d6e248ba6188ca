apiVersion: scalescope/v1
kind: Scenario
metadata: { name: spare-room }
spec:
  duration: 20m
  cluster:
    systemPods: perNode
    nodePools:
      - { name: main, machineType: e2-standard-4, nodes: 2, autoscaling: { minNodes: 1, maxNodes: 6 } }
  apps:
    api: { load: 200, cpuPerRequest: 10ms, memory: 500Mi, startup: 10s }
    placeholder: { idleCpu: 0, memory: 1Mi }
  timeline:
    - { at: 5m, scale: { app: api, replicas: 2 } }
    - { at: 5m30s, load: { app: api, to: 480 } }
    - { at: 15m, scale: { app: api, replicas: 3 } }
    - { at: 15m30s, load: { app: api, to: 780 } }
  challenge:
    id: spare-room
    title:
      en: Spare room, once only
      ja: 一度きりの予備の空き
    summary:
      en: A placeholder pod absorbs the first spike, and not the second.
      ja: プレースホルダー Pod が、1 回目の急増には効いて 2 回目には効きません。
    story:
      en: '`api` gets 30 seconds’ notice of each spike, too little to boot a node. So a `placeholder` pod keeps a node warm, and gives way when `api` needs it. That works at 5:00 and fails at 15:00. Make it work every time.'
      ja: '`api` が負荷の急増を知るのは 30 秒前で、ノードの起動は間に合いません。そこで `placeholder` の Pod がノードを 1 台確保しておき、`api` が必要としたら場所を譲ります。5:00 にはうまくいきますが、15:00 には失敗します。毎回うまくいくようにしてください。'
    notes:
      - at: 10m
        point: pending
        say:
          en: The placeholder has given way, and is still waiting.
          ja: 場所を譲ったプレースホルダーが、まだ待っています。
      - at: 16m
        point: stats
        say:
          en: The second spike, with no spare node.
          ja: 予備のノードがないまま、2 回目の急増を迎えました。
    goal:
      - { served: 99.8 }
      - { latencyMs: 500 }
      - { cost: 0.15 }
      - series: replicas/api
        atMost: 2
        until: 14m59s
        say:
          en: '`api` gets its third pod no sooner than 15:00'
          ja: '`api` の 3 個目の Pod を、15:00 より前に増やさない'
    lockPools: true
    hints:
      - en: At 10:00 the placeholder is Pending. Why does no node come for it?
        ja: 10:00 の時点で、プレースホルダーは Pending です。なぜノードが来ないのでしょう？
      - en: The CA ignores pods whose priority is too low. How low is too low?
        ja: CA は、優先度が低すぎる Pod を無視します。どこからが「低すぎる」のでしょう？
      - en: Give the placeholder a priority from -10 to -1. The class `spare` has one.
        ja: プレースホルダーの優先度を -10 から -1 の間にしてください。PriorityClass の `spare` がちょうどその範囲です。
    solution:
      explain:
        en: The CA ignores pods with a priority below -10, and this one had -20. At -5 it still gives way to `api`, and while it waits it brings a new node, ready for the next spike.
        ja: CA は優先度が -10 より低い Pod を無視しますが、この Pod は -20 でした。-5 なら、`api` には場所を譲りつつ、待っている間に新しいノードを呼び、次の急増に備えられます。
      do:
        - patch:
            kind: Deployment
            name: placeholder
            patch: { spec: { template: { spec: { priorityClassName: spare } } } }
    seal: 1pt3um2
---
apiVersion: scheduling.k8s.io/v1
kind: PriorityClass
metadata: { name: lowest }
value: -20
---
apiVersion: scheduling.k8s.io/v1
kind: PriorityClass
metadata: { name: spare }
value: -5
---
apiVersion: apps/v1
kind: Deployment
metadata: { name: api }
spec:
  replicas: 1
  selector: { matchLabels: { app: api } }
  template:
    metadata: { labels: { app: api } }
    spec:
      containers:
        - name: app
          image: example/api
          resources: { requests: { cpu: 3000m, memory: 1Gi }, limits: { cpu: 3000m } }
---
apiVersion: apps/v1
kind: Deployment
metadata: { name: placeholder }
spec:
  replicas: 1
  selector: { matchLabels: { app: placeholder } }
  strategy: { type: Recreate }
  template:
    metadata: { labels: { app: placeholder } }
    spec:
      priorityClassName: lowest
      terminationGracePeriodSeconds: 0
      containers:
        - name: app
          image: example/placeholder
          resources: { requests: { cpu: 3000m, memory: 128Mi } }
