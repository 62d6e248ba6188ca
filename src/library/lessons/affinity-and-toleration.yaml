apiVersion: scalescope/v1
kind: Scenario
metadata: { name: affinity-and-toleration }
spec:
  duration: 6m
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
    router: { idleCpu: 200m, memory: 300Mi, startup: 10s }
  expect:
    - { at: 6m, series: readyPods/router, equals: 1 }
  lesson:
    id: affinity-and-toleration
    title:
      en: Affinity × toleration
      ja: アフィニティ × Toleration
    summary:
      en: Four ways to ask NAP for a pool of your own. Only one works.
      ja: NAP に専用プールを頼む 4 通りの書き方。うまくいくのは 1 つだけです。
    claims: [NAP-3, NAP-1]
    controls: [placement, replicas]
    steps:
      - say:
          en: A taint on a node says “keep off”, and a toleration lets a pod ignore it. Affinity is the opposite, a pod saying “only nodes with this label”. The one pool here is tainted, so `router` will need a new one.
          ja: ノードの Taint は「立入禁止」の札で、Toleration はそれを無視できる許可証です。アフィニティはその逆で、Pod の側から「このラベルのノードにだけ載りたい」と指定します。ここにある唯一のプールには Taint があるので、`router` には新しいプールが必要です。
        point: pool/infra
      - say:
          en: The maps team wants nodes of its own, marked `team=maps`. Before each try, guess what NAP will make.
          ja: maps チームは、`team=maps` の印が付いた専用ノードを欲しがっています。試す前に、NAP が何を作るか予想してみてください。
        point: workload/router
        until: 5m
        trials:
          - label:
              en: Affinity and toleration
              ja: アフィニティあり・Toleration あり
            do:
              - patch:
                  kind: Deployment
                  name: router
                  patch:
                    {
                      spec:
                        {
                          template:
                            {
                              spec:
                                {
                                  affinity:
                                    {
                                      nodeAffinity:
                                        {
                                          requiredDuringSchedulingIgnoredDuringExecution:
                                            {
                                              nodeSelectorTerms:
                                                [{ matchExpressions: [{ key: team, operator: In, values: [maps] }] }],
                                            },
                                        },
                                    },
                                  tolerations: [{ key: team, value: maps, effect: NoSchedule }],
                                },
                            },
                        },
                    }
              - scale: { app: router, replicas: 1 }
            check:
              - { series: readyPods/router, equals: 1 }
              - { kubectl: describe nodes, shows: 'team=maps:NoSchedule' }
            explain:
              en: A pool with both the label and the taint. The team’s pods go there, and nobody else’s can.
              ja: ラベルと Taint の両方が付いたプールができました。このチームの Pod はそこに載り、ほかの Pod は載れません。
          - label:
              en: Affinity only
              ja: アフィニティのみ
            do:
              - patch:
                  kind: Deployment
                  name: router
                  patch:
                    {
                      spec:
                        {
                          template:
                            {
                              spec:
                                {
                                  affinity:
                                    {
                                      nodeAffinity:
                                        {
                                          requiredDuringSchedulingIgnoredDuringExecution:
                                            {
                                              nodeSelectorTerms:
                                                [{ matchExpressions: [{ key: team, operator: In, values: [maps] }] }],
                                            },
                                        },
                                    },
                                },
                            },
                        },
                    }
              - scale: { app: router, replicas: 1 }
            check:
              - { series: pendingPods/router, equals: 1 }
              - { reason: no.scale.up.nap.pod.workload.separation.invalid }
            explain:
              en: No pool at all. NAP adds a custom label only together with the matching taint, and this pod would not tolerate that taint.
              ja: プールは作られません。NAP は独自のラベルを、対応する Taint と必ずセットで付けます。この Pod はその Taint を許容できないのです。
          - label:
              en: Toleration only
              ja: Toleration のみ
            do:
              - patch:
                  kind: Deployment
                  name: router
                  patch:
                    { spec: { template: { spec: { tolerations: [{ key: team, value: maps, effect: NoSchedule }] } } } }
              - scale: { app: router, replicas: 1 }
            check:
              - { series: readyPods/router, equals: 1 }
              - { kubectl: describe nodes, lacks: team=maps }
            explain:
              en: A plain pool, with no label and no taint. A toleration permits; it does not ask for anything.
              ja: ラベルも Taint もない、普通のプールができました。Toleration は許可であって、要求ではありません。
          - label:
              en: Neither
              ja: どちらもなし
            do:
              - scale: { app: router, replicas: 1 }
            check:
              - { series: readyPods/router, equals: 1 }
              - { kubectl: describe nodes, lacks: team=maps }
            explain:
              en: A plain pool again, open to any pod.
              ja: これも普通のプールで、どの Pod でも載れます。
      - say:
          en: Now do it yourself. A `nodeSelector` counts as affinity, and is shorter to write.
          ja: 今度は自分でやってみましょう。`nodeSelector` もアフィニティとして扱われ、こちらのほうが短く書けます。
        point: workload/router
        task:
          say:
            en: Give `router` the node selector `team=maps` and a toleration for `team=maps:NoSchedule`. Then set its Replicas to 1.
            ja: '`router` に nodeSelector `team=maps` と、`team=maps:NoSchedule` の Toleration を付け、レプリカ数を 1 にしてください。'
          do:
            - patch:
                kind: Deployment
                name: router
                patch:
                  {
                    spec:
                      {
                        template:
                          {
                            spec:
                              {
                                nodeSelector: { team: maps },
                                tolerations: [{ key: team, value: maps, effect: NoSchedule }],
                              },
                          },
                      },
                  }
            - scale: { app: router, replicas: 1 }
        until: 6m
        check:
          - { series: readyPods/router, equals: 1 }
          - { kubectl: describe nodes, shows: 'team=maps:NoSchedule' }
        explain:
          en: Ask for the label and tolerate the taint, with the same key and value. GKE calls this workload separation.
          ja: 同じキーと値で、ラベルを要求し、Taint を許容する。GKE ではこれを「ワークロードの分離」と呼びます。
---
apiVersion: apps/v1
kind: Deployment
metadata: { name: router }
spec:
  replicas: 0
  selector: { matchLabels: { app: router } }
  template:
    metadata: { labels: { app: router } }
    spec:
      containers:
        - name: app
          image: example/router
          resources: { requests: { cpu: 500m, memory: 512Mi } }
