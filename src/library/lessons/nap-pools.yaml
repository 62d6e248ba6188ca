apiVersion: scalescope/v1
kind: Scenario
metadata: { name: nap-pools }
spec:
  duration: 35m
  cluster:
    systemPods: perNode
    resourceLimits: { cpu: 100, memory: 400Gi, nvidia-tesla-t4: 2 }
    nodePools:
      - { name: small, machineType: e2-standard-2, nodes: 1 }
  apps:
    render: { idleCpu: 1, memory: 500Mi, startup: 10s }
    job: { idleCpu: 500m, memory: 500Mi, startup: 10s }
  expect:
    - { at: 5m, series: readyPods/render, equals: 1 }
    - { at: 35m, series: nodes, equals: 1 }
  lesson:
    id: nap-pools
    title:
      en: Pools made to measure
      ja: オーダーメイドのノードプール
    summary:
      en: Node auto-provisioning picks the machine, makes the pool and tidies up.
      ja: ノードの自動プロビジョニングが、マシンを選び、プールを作り、片付けまでします。
    claims: [NAP-1, NAP-4, NAP-5]
    controls: [replicas, cluster]
    steps:
      - say:
          en: '`render` needs 6 CPUs, and the only node has 2. No pool here autoscales, so the pod is stuck.'
          ja: '`render` には CPU が 6 個必要ですが、唯一のノードには 2 個しかありません。自動スケーリングするプールもないので、Pod は行き場がありません。'
        point: pending
        task:
          say:
            en: Turn Auto-provisioning on.
            ja: クラスタの自動プロビジョニングを有効にしてください。
          do:
            - cluster: { autoProvisioning: true }
        predict:
          question:
            en: Must you also switch on the cluster autoscaler?
            ja: クラスタオートスケーラーも別に有効にする必要があるでしょうか？
          choices:
            - en: Yes
              ja: ある
            - en: No
              ja: ない
          answer: 2
        until: 6m
        check:
          - { series: readyPods/render, equals: 1 }
          - { kubectl: describe nodes, shows: instance-type=e2-highcpu-8 }
          - { kubectl: describe nodes, shows: gke-os-distribution=cos }
        explain:
          en: NAP is part of the CA, so one switch is enough. It made a pool of E2 machines that suit the pod, running Container-Optimized OS. The pool autoscales from 0 to 1,000 nodes.
          ja: NAP は CA の一部なので、スイッチは 1 つで足ります。NAP は、この Pod に合う E2 マシンのプールを作りました。OS は Container-Optimized OS で、プールは 0〜1,000 台の間で自動スケーリングします。
      - say:
          en: Different pods get different machines. Start one pod of `job`, with different needs each time.
          ja: Pod が違えば、選ばれるマシンも違います。`job` の Pod を 1 個、要求を変えながら起動してみましょう。
        point: workload/job
        until: 12m
        trials:
          - label:
              en: 20Gi of memory
              ja: メモリ 20Gi
            do:
              - patch:
                  kind: Deployment
                  name: job
                  patch:
                    {
                      spec:
                        {
                          template:
                            { spec: { containers: [{ name: app, resources: { requests: { memory: 20Gi } } }] } },
                        },
                    }
              - scale: { app: job, replicas: 1 }
            check:
              - { kubectl: describe nodes, shows: instance-type=e2-highmem-4 }
            explain:
              en: A high-memory machine. E2 is the family that NAP picks unless it has a reason not to.
              ja: ハイメモリのマシンが選ばれました。特に理由がなければ、NAP は E2 ファミリーを選びます。
          - label:
              en: A GPU
              ja: GPU
            do:
              - patch:
                  kind: Deployment
                  name: job
                  patch:
                    {
                      spec:
                        {
                          template:
                            { spec: { containers: [{ name: app, resources: { limits: { nvidia.com/gpu: 1 } } }] } },
                        },
                    }
              - scale: { app: job, replicas: 1 }
            check:
              - { kubectl: describe nodes, shows: gke-accelerator=nvidia-tesla-t4 }
            explain:
              en: E2 has no GPUs, so this is an N1 with a T4. The pool is tainted, which keeps ordinary pods off it.
              ja: E2 には GPU を付けられないので、T4 付きの N1 になりました。プールには Taint が付き、普通の Pod は載りません。
          - label:
              en: The N2 family, by name
              ja: N2 ファミリーを名指し
            do:
              - patch:
                  kind: Deployment
                  name: job
                  patch: { spec: { template: { spec: { nodeSelector: { cloud.google.com/machine-family: n2 } } } } }
              - scale: { app: job, replicas: 1 }
            check:
              - { kubectl: describe nodes, shows: machine-family=n2 }
            explain:
              en: A node selector can ask for a family, and NAP obeys.
              ja: nodeSelector でファミリーを指定すれば、NAP はそれに従います。
          - label:
              en: 40 CPUs, on GKE before 1.19.7
              ja: CPU 40 個（1.19.7 より前の GKE）
            do:
              - cluster: { rules: gke-2021 }
              - patch:
                  kind: Deployment
                  name: job
                  patch:
                    {
                      spec:
                        { template: { spec: { containers: [{ name: app, resources: { requests: { cpu: 40 } } }] } } },
                    }
              - scale: { app: job, replicas: 1 }
            check:
              - { kubectl: describe nodes, shows: instance-type=n1-highcpu-64 }
            explain:
              en: Before 1.19.7-gke.800, NAP picked N1 machines of up to 64 vCPU. E2 became the default after that, for pods that an E2 can hold.
              ja: 1.19.7-gke.800 より前の NAP は、最大 64 vCPU の N1 を選んでいました。それ以降は、E2 に載る Pod なら E2 がデフォルトです。
      - say:
          en: The rendering is done.
          ja: レンダリングが終わりました。
        point: pool/nap-*
        task:
          say:
            en: Set the Replicas of `render` to 0.
            ja: '`render` のレプリカ数を 0 にしてください。'
          do:
            - scale: { app: render, replicas: 0 }
        predict:
          question:
            en: What becomes of the new pool?
            ja: 新しいプールはどうなるでしょう？
          choices:
            - en: It keeps one node
              ja: ノードが 1 台残る
            - en: It stays, with no nodes
              ja: ノード 0 台で残る
            - en: It is deleted
              ja: 削除される
          answer: 3
        until: 35m
        check:
          - { reason: DeletedNodeGroup }
          - { series: nodes, equals: 1 }
        explain:
          en: The CA removed the empty node, and NAP then deleted the empty pool. It leaves hand-made pools alone.
          ja: CA が空のノードを削除し、続いて NAP が空になったプールを削除しました。手作業で作ったプールは削除されません。
---
apiVersion: apps/v1
kind: Deployment
metadata: { name: render }
spec:
  replicas: 1
  selector: { matchLabels: { app: render } }
  template:
    metadata: { labels: { app: render } }
    spec:
      containers:
        - name: app
          image: example/render
          resources: { requests: { cpu: 6, memory: 2Gi } }
---
apiVersion: apps/v1
kind: Deployment
metadata: { name: job }
spec:
  replicas: 0
  selector: { matchLabels: { app: job } }
  template:
    metadata: { labels: { app: job } }
    spec:
      containers:
        - name: app
          image: example/job
          resources: { requests: { cpu: 1, memory: 1Gi } }
