apiVersion: scalescope/v1
kind: Scenario
metadata: { name: five-autoscalers }
spec:
  duration: 27m
  history: 2d
  cluster:
    systemPods: perNode
    resourceLimits: { cpu: 64, memory: 256Gi }
    nodePools:
      - { name: main, machineType: e2-standard-4, nodes: 2, autoscaling: { minNodes: 2, maxNodes: 6 } }
  apps:
    web: { load: 50, cpuPerRequest: 10ms, memory: 200Mi, startup: 10s }
    api: { idleCpu: 200m, memory: 300Mi, startup: 10s }
    worker: { load: 30, cpuPerRequest: 10ms, memory: 600Mi, startup: 10s }
    render: { idleCpu: 5, memory: 2Gi, startup: 10s }
  timeline:
    - { at: 3m10s, load: { app: web, to: 300 } }
    - at: 14m10s
      apply:
        apiVersion: autoscaling.gke.io/v1beta1
        kind: MultidimPodAutoscaler
        metadata: { name: worker }
        spec:
          scaleTargetRef: { apiVersion: apps/v1, kind: Deployment, name: worker }
          goals:
            metrics:
              - { type: Resource, resource: { name: cpu, target: { type: Utilization, averageUtilization: 50 } } }
          constraints:
            global: { minReplicas: 2, maxReplicas: 6 }
            containerControlledResources: [memory]
          policy: { updateMode: Auto }
    - { at: 14m10s, load: { app: worker, to: 60 } }
    - { at: 22m10s, cluster: { autoProvisioning: true } }
    - { at: 22m10s, scale: { app: render, replicas: 1 } }
  expect:
    - { at: 3m, series: replicas/web, equals: 4 }
    - { at: 27m, series: readyPods/render, equals: 1 }
  lesson:
    id: five-autoscalers
    title:
      en: Five autoscalers, five jobs
      ja: 5 つのオートスケーラー、5 つの役割
    summary:
      en: Meet HPA, VPA, MPA, CA and NAP, and see what each one scales.
      ja: HPA、VPA、MPA、CA、NAP がそれぞれ何を増減させるのかを見てみます。
    controls: [load, vpa]
    steps:
      - say:
          en: This is a cluster. Each box is a node, a rented machine. Each coloured block in it is a pod, one running copy of an app. A block is as wide as the CPU that the pod reserves, its request. Three autoscalers change pods, and two change nodes.
          ja: これがクラスタです。箱のひとつひとつがノード（借りているマシン）で、その中の色付きブロックが Pod（動いているアプリの 1 コピー）です。ブロックの幅は、Pod が予約している CPU、つまりリクエストを表します。オートスケーラーのうち 3 つは Pod を、2 つはノードを増減させます。
        point: pool/main
      - say:
          en: First, the Horizontal Pod Autoscaler (HPA). It watches how busy the pods of `web` are.
          ja: まずは水平 Pod オートスケーラー（HPA）です。`web` の Pod がどれだけ忙しいかを見張っています。
        point: workload/web
        task:
          say:
            en: Double the Load of `web`, from 50 to 100 requests a second.
            ja: '`web` の負荷を、毎秒 50 リクエストから 100 に倍増させてください。'
          do:
            - load: { app: web, to: 100 }
        until: 3m
        check:
          - { series: replicas/web, equals: 4 }
        explain:
          en: Twice the load needs twice the pods, so there are now {{replicas/web}}. The HPA scales the number of pods.
          ja: 負荷が 2 倍になり、Pod も 2 倍の {{replicas/web}} 個になりました。HPA が変えるのは Pod の数です。
      - say:
          en: Now a crowd arrives, and the load triples. The HPA will want more pods than these {{nodes}} nodes can hold.
          ja: ここでアクセスが殺到し、負荷が 3 倍になります。HPA は Pod を増やそうとしますが、{{nodes}} 台のノードには収まりません。
        point: pool/main
        predict:
          question:
            en: What happens to the pods that do not fit?
            ja: 収まらない Pod はどうなるでしょう？
          choices:
            - en: They squeeze in anyway
              ja: 無理やり詰め込まれる
            - en: They wait, and nodes are added
              ja: 待たされ、その間にノードが増える
            - en: They are thrown away
              ja: 捨てられる
          answer: 2
        until: 9m
        check:
          - { series: readyPods/web, atLeast: 11 }
          - { series: nodes, atLeast: 3 }
        explain:
          en: They waited as Pending, and the cluster autoscaler (CA) noticed. The CA scales the number of nodes in a pool. This one now has {{nodes}}.
          ja: Pod は Pending のまま待ち、それにクラスタオートスケーラー（CA）が気づきました。CA が変えるのは、プール内のノードの数です。ここでは {{nodes}} 台になりました。
      - say:
          en: Each pod of `api` reserves 1000m, a whole CPU, and uses only {{cpuUsed/api}}. Its Vertical Pod Autoscaler (VPA) knows, but is not yet allowed to act.
          ja: '`api` の Pod は 1000m（CPU 1 個分）を予約しているのに、{{cpuUsed/api}} しか使っていません。垂直 Pod オートスケーラー（VPA）はそれを知っていますが、まだ手を出せない設定です。'
        point: workload/api
        task:
          say:
            en: Change the VPA mode of `api` from `Off` to `Recreate`.
            ja: '`api` の VPA のモードを `Off` から `Recreate` に変えてください。'
          do:
            - patch:
                kind: VerticalPodAutoscaler
                name: api
                patch: { spec: { updatePolicy: { updateMode: 'Recreate' } } }
        until: 14m
        check:
          - { series: cpuRequested/api, atMost: 300 }
          - { series: replicas/api, equals: 2 }
        explain:
          en: Still {{replicas/api}} pods, but each now reserves {{cpuRequested/api}}. The VPA scales the size of each pod.
          ja: Pod は {{replicas/api}} 個のままですが、予約は 1 個あたり {{cpuRequested/api}} に減りました。VPA が変えるのは、Pod ひとつひとつの大きさです。
      - say:
          en: '`worker` has two troubles. Its load is about to double, and it uses {{memoryUsed/worker}} of memory while reserving 256Mi. We give it a Multidimensional Pod Autoscaler (MPA).'
          ja: '`worker` には悩みが 2 つあります。まもなく負荷が 2 倍になること、そしてメモリを 256Mi しか予約していないのに {{memoryUsed/worker}} 使っていることです。ここに多次元 Pod オートスケーラー（MPA）を付けます。'
        point: workload/worker
        predict:
          question:
            en: What will the MPA change?
            ja: MPA は何を変えるでしょう？
          choices:
            - en: The number of pods
              ja: Pod の数
            - en: The size of the pods
              ja: Pod の大きさ
            - en: Both
              ja: 両方
          answer: 3
        until: 22m
        check:
          - { series: replicas/worker, equals: 4 }
          - { series: memoryRequested/worker, atLeast: 600 }
        explain:
          en: The MPA scales both. The number of pods follows CPU, and their size follows memory.
          ja: MPA は両方を変えます。Pod の数は CPU に、大きさはメモリに合わせます。
      - say:
          en: Last, `render` starts one pod that needs 6 CPUs. These nodes have 4, so more of them would not help. We switch on node auto-provisioning (NAP).
          ja: 最後に、`render` が CPU を 6 個必要とする Pod を起動します。今のノードは 4 CPU なので、何台増やしても載りません。そこでノードの自動プロビジョニング（NAP）を有効にします。
        point: workload/render
        until: 27m
        check:
          - { reason: CreatedNodeGroup }
          - { series: readyPods/render, equals: 1 }
        explain:
          en: NAP made a new pool of larger machines. That is all five. HPA, how many pods. VPA, how big. MPA, both. CA, how many nodes. NAP, which kinds of node.
          ja: NAP が、より大きなマシンのプールを新しく作りました。これで 5 つそろいました。HPA は Pod の数、VPA は Pod の大きさ、MPA はその両方、CA はノードの数、NAP はノードの種類を受け持ちます。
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
          resources: { requests: { cpu: 500m, memory: 256Mi } }
---
apiVersion: autoscaling/v2
kind: HorizontalPodAutoscaler
metadata: { name: web }
spec:
  scaleTargetRef: { apiVersion: apps/v1, kind: Deployment, name: web }
  minReplicas: 2
  maxReplicas: 20
  metrics:
    - { type: Resource, resource: { name: cpu, target: { type: Utilization, averageUtilization: 50 } } }
---
apiVersion: apps/v1
kind: Deployment
metadata: { name: api }
spec:
  replicas: 2
  selector: { matchLabels: { app: api } }
  template:
    metadata: { labels: { app: api } }
    spec:
      containers:
        - name: app
          image: example/api
          resources: { requests: { cpu: 1000m, memory: 512Mi } }
---
apiVersion: autoscaling.k8s.io/v1
kind: VerticalPodAutoscaler
metadata: { name: api }
spec:
  targetRef: { apiVersion: apps/v1, kind: Deployment, name: api }
  updatePolicy: { updateMode: 'Off' }
---
apiVersion: apps/v1
kind: Deployment
metadata: { name: worker }
spec:
  replicas: 2
  selector: { matchLabels: { app: worker } }
  template:
    metadata: { labels: { app: worker } }
    spec:
      containers:
        - name: app
          image: example/worker
          resources: { requests: { cpu: 300m, memory: 256Mi } }
---
apiVersion: apps/v1
kind: Deployment
metadata: { name: render }
spec:
  replicas: 0
  selector: { matchLabels: { app: render } }
  template:
    metadata: { labels: { app: render } }
    spec:
      containers:
        - name: app
          image: example/render
          resources: { requests: { cpu: 6, memory: 4Gi } }
