apiVersion: scalescope/v1
kind: Scenario
metadata: { name: ca-scale-down }
spec:
  duration: 32m
  cluster:
    systemPods: perNode
    nodePools:
      - { name: main, machineType: e2-standard-4, nodes: 2, autoscaling: { minNodes: 1, maxNodes: 4 } }
  apps:
    db: { idleCpu: 100m, memory: 500Mi, startup: 10s, startOn: [main-1] }
    web: { idleCpu: 600m, memory: 300Mi, startup: 10s, startOn: [main-2, main-2] }
  expect:
    - { at: 20m, series: nodes, equals: 2 }
    - { at: 29m, series: nodes, equals: 2 }
    - { at: 32m, series: nodes, equals: 1 }
  lesson:
    id: ca-scale-down
    title:
      en: When nodes are removed
      ja: ノードが減るとき
    summary:
      en: Under half full, somewhere to go, and ten minutes of patience.
      ja: 半分未満で、移る先があって、10 分たったとき。
    claims: [CA-2]
    controls: [replicas]
    steps:
      - say:
          en: A node may go only if its pods request less than 50% of what it can give. On `main-1`, `db` requests 2500m of 3920m, and uses just {{cpuUsed/db}}.
          ja: ノードを削除できるのは、Pod のリクエストの合計が、割り当て可能な量の 50% 未満のときだけです。`main-1` では `db` が 3920m のうち 2500m をリクエストしていますが、実際に使っているのは {{cpuUsed/db}} だけです。
        point: node/main-1
        predict:
          question:
            en: Does the CA think `main-1` is underused?
            ja: CA は `main-1` を「あまり使われていない」とみなすでしょうか？
          choices:
            - en: Yes, it is nearly idle
              ja: みなす。ほとんど動いていない
            - en: No, it is over 50%
              ja: みなさない。50% を超えている
          answer: 2
        until: 5m
        check:
          - { series: nodes, equals: 2 }
          - { kubectl: describe node main-1, lacks: DeletionCandidate }
        explain:
          en: Requests count and usage does not. A generous request keeps an idle node, and you pay for it.
          ja: 数えるのはリクエストで、使用量ではありません。多すぎるリクエストは暇なノードを居座らせ、その料金は払い続けることになります。
      - say:
          en: '`main-2` is under the line. Its two `web` pods request 700m each. `main-1` has about 1200m free.'
          ja: '`main-2` は 50% を下回っています。載っている `web` の Pod は 700m が 2 個です。`main-1` の空きは約 1200m です。'
        point: node/main-2
        predict:
          question:
            en: Is `main-2` gone in a quarter of an hour?
            ja: 15 分後、`main-2` は消えているでしょうか？
          choices:
            - en: Yes
              ja: 消えている
            - en: No
              ja: 残っている
          answer: 2
        until: 19m50s
        check:
          - { series: nodes, equals: 2 }
          - { reason: no.scale.down.node.no.place.to.move.pods }
        explain:
          en: The CA rehearses the move first. One pod would fit on `main-1` and the other would not, so the node stays.
          ja: CA は、先に引っ越しの予行演習をします。1 個は `main-1` に載りますが、もう 1 個は載らないので、ノードは残ります。
      - say:
          en: Make the move possible.
          ja: 引っ越しができるようにしてみましょう。
        point: node/main-2
        task:
          say:
            en: Set the Replicas of `web` to 1.
            ja: '`web` のレプリカ数を 1 にしてください。'
          do:
            - scale: { app: web, replicas: 1 }
        predict:
          question:
            en: How many nodes are there nine minutes later?
            ja: 9 分後、ノードは何台でしょう？
          choices: [1, 2]
          answer: 2
        until: 29m
        check:
          - { series: nodes, equals: 2 }
          - { kubectl: describe node main-2, shows: DeletionCandidate }
        explain:
          en: '`main-2` is now marked as unneeded, with a countdown. It must stay unneeded for 10 minutes without a break.'
          ja: '`main-2` には「不要」の印が付き、カウントダウンが始まっています。削除されるには、不要な状態が 10 分間とぎれずに続く必要があります。'
      - say:
          en: Watch the last pod move.
          ja: 最後の Pod が引っ越すところを見届けましょう。
        point: pool/main
        until: 32m
        check:
          - { series: nodes, equals: 1 }
          - { series: readyPods/web, equals: 1 }
        explain:
          en: The CA evicted the pod, its replacement started on `main-1`, and the hourly cost is down to {{costPerHour}}. Whenever a node will not go, select it and the inspector names the cause.
          ja: CA が Pod を退避させ、代わりの Pod が `main-1` で起動し、1 時間あたりのコストは {{costPerHour}} に下がりました。ノードがなかなか消えないときは、そのノードを選択すればインスペクタが原因を教えてくれます。
---
apiVersion: apps/v1
kind: Deployment
metadata: { name: db }
spec:
  replicas: 1
  selector: { matchLabels: { app: db } }
  template:
    metadata: { labels: { app: db } }
    spec:
      containers:
        - name: app
          image: example/db
          resources: { requests: { cpu: 2500m, memory: 1Gi } }
---
apiVersion: apps/v1
kind: Deployment
metadata: { name: web }
spec:
  replicas: 2
  selector: { matchLabels: { app: web } }
  template:
    metadata: { labels: { app: web } }
    spec:
      containers:
        - name: app
          image: example/web
          resources: { requests: { cpu: 700m, memory: 512Mi } }
