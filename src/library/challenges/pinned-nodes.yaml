apiVersion: scalescope/v1
kind: Scenario
metadata: { name: pinned-nodes }
spec:
  duration: 2h
  cluster:
    systemPods: perNode
    nodePools:
      - { name: main, machineType: e2-standard-2, nodes: 3, autoscaling: { minNodes: 1, maxNodes: 5 } }
  apps:
    auth: { load: 15, cpuPerRequest: 10ms, memory: 100Mi, startup: 10s, startOn: [main-1, main-2, main-3] }
  challenge:
    id: pinned-nodes
    title:
      en: Three nodes for three small pods
      ja: 小さな Pod 3 個にノード 3 台
    summary:
      en: Nearly empty nodes that the CA will not touch.
      ja: ほとんど空なのに、CA が手を付けないノードがあります。
    story:
      en: All of `auth` would fit on one node, yet three have been running all night. Get the CA to remove two. Logins must go on, so keep three replicas, with two Ready at every moment.
      ja: '`auth` は 1 台のノードに全部収まるのに、3 台が一晩中動いています。CA に 2 台を削除させてください。ログインは止められないので、レプリカは 3 個のまま、常に 2 個以上を Ready に保つこと。'
    notes:
      - at: 1h
        point: node/main-2
        say:
          en: An hour later, nothing has moved.
          ja: 1 時間たっても、何も動いていません。
    goal:
      - { served: 99.9 }
      - { series: readyPods/auth, atLeast: 2 }
      - { series: replicas/auth, atLeast: 3 }
      - { cost: 0.2 }
      - kubectl: describe pdb auth
        shows: 'Selector: app=auth'
        say:
          en: The disruption budget `auth` still selects its pods
          ja: PDB `auth` が、引き続き `auth` の Pod を対象にしている
      - kubectl: describe pdb auth
        shows: 'Allowed disruptions: 1'
        say:
          en: At the end, it lets exactly one pod go at a time
          ja: 終了時に、その PDB が退避を 1 個ずつだけ認めている
    lockPools: true
    hints:
      - en: Select a node, and read why it stays.
        ja: ノードを選択して、残っている理由を読んでみてください。
      - en: '`kubectl get pdb` shows how many pods may be evicted. What is 75% of 3, rounded up?'
        ja: '`kubectl get pdb` で、退避できる Pod の数がわかります。3 の 75% を切り上げると、いくつでしょう？'
      - en: 'Change the budget to `maxUnavailable: 1`.'
        ja: 'PodDisruptionBudget を `maxUnavailable: 1` に変えてください。'
    solution:
      explain:
        en: '75% of 3 rounds up to 3, so the budget allows no eviction at all, and the CA never starts a spare pod first. `maxUnavailable: 1` says what was meant, at any replica count.'
        ja: '3 の 75% は切り上げて 3 なので、退避は 1 個も許されません。そして CA が先に予備の Pod を起動することもありません。`maxUnavailable: 1` なら、レプリカ数がいくつでも意図どおりに働きます。'
      do:
        - patch:
            kind: PodDisruptionBudget
            name: auth
            patch: { spec: { minAvailable: null, maxUnavailable: 1 } }
    seal: 5jn6x3
---
apiVersion: apps/v1
kind: Deployment
metadata: { name: auth }
spec:
  replicas: 3
  selector: { matchLabels: { app: auth } }
  template:
    metadata: { labels: { app: auth } }
    spec:
      containers:
        - name: app
          image: example/auth
          resources: { requests: { cpu: 200m, memory: 128Mi } }
---
apiVersion: policy/v1
kind: PodDisruptionBudget
metadata: { name: auth }
spec:
  minAvailable: 75%
  selector: { matchLabels: { app: auth } }
