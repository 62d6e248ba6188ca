apiVersion: scalescope/v1
kind: Scenario
metadata: { name: one-zone }
spec:
  duration: 30m
  cluster:
    systemPods: perNode
    zones: [us-central1-a, us-central1-b, us-central1-c]
    nodePools:
      - name: main
        machineType: e2-standard-2
        nodes: { us-central1-a: 1 }
        autoscaling: { minNodes: 0, maxNodes: 3 }
  apps:
    tiles: { load: 30, cpuPerRequest: 10ms, memory: 100Mi, startup: 10s }
  timeline:
    - { at: 15m, loseZone: { zone: us-central1-a } }
  challenge:
    id: one-zone
    title:
      en: All the eggs in one zone
      ja: 卵はすべて同じゾーンに
    summary:
      en: The pods are “spread over zones”, until a zone fails.
      ja: 「ゾーンに分散済み」のはずの Pod。ゾーン障害が起きるまでは。
    story:
      en: '`tiles` has a zone spread constraint, so everyone believes that it is safe. At 15:00 zone a goes dark. Make sure that the maps stay up.'
      ja: '`tiles` にはゾーン分散の制約があるので、みんな安心しきっています。15:00 にゾーン a が停止します。それでも地図が表示され続けるようにしてください。'
    notes:
      - at: 5m
        point: pool/main
        say:
          en: Where are the six pods?
          ja: 6 個の Pod はどこにいるでしょう？
      - at: 17m
        point: stats
        say:
          en: Zone a is down.
          ja: ゾーン a が停止しています。
    goal:
      - { served: 98 }
      - { series: readyPods/tiles, atLeast: 3, from: 10m }
      - { cost: 0.12 }
      - kubectl: get pods -o wide
        shows: main-1
        until: 14m59s
        say:
          en: Zone a keeps some of the pods until it fails. Nobody knows beforehand which zone will.
          ja: 停止するまでは、ゾーン a にも Pod がある（どのゾーンが止まるかは、事前にはわかりません）
    lockPools: true
    hints:
      - en: How many zones have a node before the failure?
        ja: 障害の前、ノードのあるゾーンはいくつですか？
      - en: The scheduler knows only zones that have a node. One zone is perfectly even, so nothing is Pending and the CA has no reason to act.
        ja: スケジューラーが知っているのは、ノードのあるゾーンだけです。ゾーンが 1 つなら偏りはゼロなので、Pending の Pod は出ず、CA が動く理由もありません。
      - en: 'Add `minDomains: 3` to the spread constraint of `tiles`.'
        ja: '`tiles` の分散制約に `minDomains: 3` を追加してください。'
    solution:
      explain:
        en: '`minDomains: 3` makes the scheduler count three zones even while two are empty. Pods go Pending, the CA adds nodes in b and c, and the outage takes only a part of the pods.'
        ja: '`minDomains: 3` を付けると、2 つのゾーンが空でも、スケジューラーは 3 ゾーンあるものとして数えます。Pod が Pending になって CA が b と c にノードを足すので、障害で失う Pod は一部だけで済みます。'
      do:
        - patch:
            kind: Deployment
            name: tiles
            patch:
              {
                spec:
                  {
                    template:
                      {
                        spec:
                          {
                            topologySpreadConstraints:
                              [
                                {
                                  maxSkew: 1,
                                  minDomains: 3,
                                  topologyKey: topology.kubernetes.io/zone,
                                  whenUnsatisfiable: DoNotSchedule,
                                  labelSelector: { matchLabels: { app: tiles } },
                                },
                              ],
                          },
                      },
                  },
              }
    seal: 1n1vkxx
---
apiVersion: apps/v1
kind: Deployment
metadata: { name: tiles }
spec:
  replicas: 6
  selector: { matchLabels: { app: tiles } }
  template:
    metadata: { labels: { app: tiles } }
    spec:
      topologySpreadConstraints:
        - maxSkew: 1
          topologyKey: topology.kubernetes.io/zone
          whenUnsatisfiable: DoNotSchedule
          labelSelector: { matchLabels: { app: tiles } }
      containers:
        - name: app
          image: example/tiles
          resources: { requests: { cpu: 100m, memory: 128Mi } }
