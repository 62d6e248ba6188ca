apiVersion: scalescope/v1
kind: Scenario
metadata: { name: disks-and-zones }
spec:
  duration: 30m
  cluster:
    systemPods: perNode
    zones: [us-central1-a, us-central1-b]
    nodePools:
      - { name: main, machineType: e2-standard-4, nodes: 1, autoscaling: { minNodes: 1, maxNodes: 3 } }
  apps:
    zonal: { load: 20, cpuPerRequest: 10ms, memory: 500Mi, startup: 10s, startOn: [main-1] }
    regional: { load: 20, cpuPerRequest: 10ms, memory: 500Mi, startup: 10s, startOn: [main-1] }
  timeline:
    - { at: 10s, loseZone: { zone: us-central1-a, for: 21m } }
  expect:
    - { at: 15m, series: readyPods/regional, equals: 1 }
    - { at: 15m, series: readyPods/zonal, equals: 0 }
  lesson:
    id: disks-and-zones
    title:
      en: A disk stays in its zone
      ja: ディスクはゾーンから動けない
    summary:
      en: Why a pod with a disk waits beside an empty node.
      ja: ディスクを持つ Pod が、空いたノードの横で待ち続ける理由です。
    steps:
      - say:
          en: A StatefulSet gives each pod a fixed name and a disk of its own. Two of them run in zone a, one of the region’s data centres. The disk of `zonal` is in that zone alone, and that of `regional` has a copy in zone b. In ten seconds zone a fails.
          ja: 'StatefulSet は、各 Pod に決まった名前と専用のディスクを与えます。2 つの StatefulSet が、リージョン内のデータセンターのひとつ、ゾーン a で動いています。`zonal` のディスクはゾーン a だけにあり、`regional` のディスクはゾーン b にも複製されています。10 秒後に、ゾーン a で障害が起きます。'
        point: node/main-1
        predict:
          question:
            en: Which of them is running at 8:00?
            ja: '8:00 に動いているのは、どちらでしょう？'
          choices:
            - en: Both
              ja: 両方
            - en: Only `regional`
              ja: '`regional` だけ'
            - en: Neither
              ja: どちらも動いていない
          answer: 3
        until: 8m
        check:
          - { series: readyPods/zonal, equals: 0 }
          - { series: readyPods/regional, equals: 0 }
          - { kubectl: get pod regional-0, shows: Terminating }
        explain:
          en: Kubernetes gave up on the node and evicted both pods, but a dead node cannot confirm that they have stopped. A StatefulSet never runs two pods of one name, so it waits.
          ja: Kubernetes はノードをあきらめて両方の Pod を退避させましたが、止まったノードは Pod の終了を報告できません。StatefulSet は同じ名前の Pod を 2 個動かすことがないので、待ち続けます。
      - say:
          en: Deleting the node tells Kubernetes that the machine is down, and frees the pods’ names. Do it only when you are sure, or two pods could write to one disk. The node in zone b has room for both.
          ja: ノードを削除すると、マシンが止まったことが Kubernetes に伝わり、Pod の名前が解放されます。同じディスクに複数の Pod が書き込むおそれがあるため、停止が確実なときだけ行ってください。ゾーン b のノードには、両方を載せる空きがあります。
        point: node/main-2
        task:
          say:
            en: In the kubectl tab, run `kubectl delete node main-1`.
            ja: kubectl タブで `kubectl delete node main-1` を実行してください。
          do:
            - delete: { kind: Node, name: main-1 }
        predict:
          question:
            en: Which of them is running at 15:00?
            ja: '15:00 に動いているのは、どちらでしょう？'
          choices:
            - en: Both
              ja: 両方
            - en: Only `regional`
              ja: '`regional` だけ'
            - en: Neither
              ja: どちらも動いていない
          answer: 2
        until: 15m
        check:
          - { series: readyPods/regional, equals: 1 }
          - { series: readyPods/zonal, equals: 0 }
          - { kubectl: get pod zonal-0, shows: Pending }
        explain:
          en: '`regional` started on its copy in zone b. `zonal` can run only where its disk is, so it is Pending beside a node with room. More nodes in zone b would not help it.'
          ja: '`regional` はゾーン b の複製を使って起動しました。`zonal` はディスクのあるゾーンでしか動けないので、空きのあるノードの横で Pending のままです。ゾーン b にノードを足しても解決しません。'
      - say:
          en: Zone a comes back a little after 21:00.
          ja: ゾーン a は 21:00 すぎに復旧します。
        point: pending
        until: 30m
        check:
          - { series: readyPods/zonal, equals: 1 }
          - { series: pendingPods, equals: 0 }
        explain:
          en: Zone a has a node again, and `zonal` is back on its disk. It was down for the whole outage. To outlive a zone, data needs a regional disk, or replicas of its own in other zones.
          ja: ゾーン a にノードが戻り、`zonal` も自分のディスクで動き出しました。障害の間はずっと止まっていたことになります。ゾーン障害に耐えるには、リージョンディスクか、別のゾーンのレプリカが必要です。
---
apiVersion: apps/v1
kind: StatefulSet
metadata: { name: zonal }
spec:
  replicas: 1
  serviceName: zonal
  selector: { matchLabels: { app: zonal } }
  template:
    metadata: { labels: { app: zonal } }
    spec:
      containers:
        - name: app
          image: example/zonal
          resources: { requests: { cpu: 500m, memory: 1Gi } }
          volumeMounts: [{ name: data, mountPath: /data }]
  volumeClaimTemplates:
    - metadata: { name: data }
      spec:
        { accessModes: [ReadWriteOnce], storageClassName: standard-rwo, resources: { requests: { storage: 200Gi } } }
---
apiVersion: apps/v1
kind: StatefulSet
metadata: { name: regional }
spec:
  replicas: 1
  serviceName: regional
  selector: { matchLabels: { app: regional } }
  template:
    metadata: { labels: { app: regional } }
    spec:
      containers:
        - name: app
          image: example/regional
          resources: { requests: { cpu: 500m, memory: 1Gi } }
          volumeMounts: [{ name: data, mountPath: /data }]
  volumeClaimTemplates:
    - metadata: { name: data }
      spec: { accessModes: [ReadWriteOnce], storageClassName: two-zones, resources: { requests: { storage: 200Gi } } }
---
apiVersion: storage.k8s.io/v1
kind: StorageClass
metadata: { name: two-zones }
provisioner: pd.csi.storage.gke.io
parameters: { type: pd-balanced, replication-type: regional-pd }
volumeBindingMode: WaitForFirstConsumer
