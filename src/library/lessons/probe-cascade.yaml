apiVersion: scalescope/v1
kind: Scenario
metadata: { name: probe-cascade }
spec:
  duration: 15m
  cluster:
    systemPods: perNode
    nodePools:
      - { name: main, machineType: e2-standard-4, nodes: 2 }
  apps:
    web: { load: 160, cpuPerRequest: 10ms, memory: 200Mi, startup: 30s }
  expect:
    - { at: 1m, series: readyPods/web, equals: 0 }
  lesson:
    id: probe-cascade
    title:
      en: The probe that made it worse
      ja: 障害を広げるプローブ
    summary:
      en: How a liveness probe turns a small overload into an outage.
      ja: Liveness プローブが、小さな過負荷を全面停止に変える仕組みです。
    controls: [load]
    steps:
      - say:
          en: Each of the four pods of `web` can serve 50 requests a second. Ask for a tenth more than they can do together.
          ja: '`web` の 4 個の Pod は、それぞれ毎秒 50 件を処理できます。合計の能力より 1 割多い負荷をかけてみましょう。'
        point: workload/web
        task:
          say:
            en: Set the Load of `web` to 220.
            ja: '`web` の負荷を 220 にしてください。'
          do:
            - load: { app: web, to: 220 }
        predict:
          question:
            en: How much is served after 20 seconds?
            ja: '20 秒後、どれだけ処理できているでしょう？'
          choices:
            - en: All of it
              ja: すべて
            - en: About nine tenths
              ja: 約 9 割
            - en: None of it
              ja: まったく処理できない
          answer: 2
        until: 20s
        check:
          - { series: servedPercent/web, atLeast: 88, atMost: 93 }
        explain:
          en: '{{servedPercent/web}} is served. The pods work flat out, their queues are full, and only the excess fails.'
          ja: 処理率は {{servedPercent/web}} です。Pod は全力で動き、キューは満杯で、あふれた分だけが失敗します。
      - say:
          en: '`web` has a liveness probe. Every 10 seconds the kubelet, Kubernetes’ agent on each node, sends each pod a request, and allows 1 second for the answer. After three misses in a row it restarts the container.'
          ja: '`web` には Liveness プローブがあります。各ノードのエージェントである kubelet は、10 秒ごとに各 Pod へリクエストを送り、応答を 1 秒だけ待ちます。3 回続けて失敗すると、コンテナを再起動します。'
        point: chart/replicas
        predict:
          question:
            en: The load stays the same. How many pods are Ready at 1:00?
            ja: 負荷はこのままです。1:00 に Ready の Pod は何個でしょう？
          choices: [4, 3, 0]
          answer: 3
        until: 1m
        check:
          - { series: readyPods/web, equals: 0 }
          - { reason: Unhealthy }
        explain:
          en: The probe waits in the same queue as the requests, so a busy pod looks dead. Each restart hands its share to the others, and a restarted app needs 30 seconds to answer. Now {{servedPercent/web}} is served.
          ja: プローブもリクエストと同じキューで待つので、忙しい Pod は止まっているように見えます。再起動のたびにその分の負荷が残りの Pod に回り、再起動したアプリは応答までに 30 秒かかります。処理率は {{servedPercent/web}} になりました。
      - say:
          en: This is a cascading failure, in which each pod that fails overloads the rest. Try each way out.
          ja: これがカスケード障害です。Pod が止まるたびに、残りの Pod がさらに過負荷になります。抜け出す方法を 1 つずつ試しましょう。
        point: chart/served
        until: 10m
        trials:
          - label:
              en: Wait
              ja: 待つ
            do:
              - load: { app: web, to: 220 }
            check:
              - { series: readyPods/web, atMost: 2 }
              - { kubectl: get pods, shows: CrashLoopBackOff }
            explain:
              en: The pods come back, are overloaded and are restarted again. The kubelet waits longer before each restart, which is `CrashLoopBackOff`. Now {{servedPercent/web}} is served.
              ja: Pod は復帰しても過負荷になり、また再起動されます。kubelet は再起動のたびに待ち時間を延ばします。これが `CrashLoopBackOff` です。処理率は {{servedPercent/web}} です。
          - label:
              en: Give the probe 5 seconds
              ja: プローブのタイムアウトを 5 秒にする
            do:
              - patch:
                  {
                    kind: Deployment,
                    name: web,
                    patch:
                      {
                        spec:
                          { template: { spec: { containers: [{ name: app, livenessProbe: { timeoutSeconds: 5 } }] } } },
                      },
                  }
            check:
              - { series: readyPods/web, equals: 4 }
              - { series: servedPercent/web, atLeast: 88, atMost: 93 }
            explain:
              en: The restarts stop, and {{servedPercent/web}} is served again. A liveness probe should fail only when a restart would help.
              ja: 再起動は止まり、処理率は {{servedPercent/web}} に戻りました。Liveness プローブは、再起動で直るときにだけ失敗するように設定しましょう。
          - label:
              en: Run eight pods
              ja: Pod を 8 個にする
            do:
              - scale: { app: web, replicas: 8 }
            check:
              - { series: servedPercent/web, atLeast: 99.9 }
            explain:
              en: With room to spare the queues are short, and the probes pass. The same probe will strike again at the next overload.
              ja: 余裕ができるとキューは短くなり、プローブも成功します。ただし次に過負荷になれば、同じプローブがまた障害を広げます。
---
apiVersion: apps/v1
kind: Deployment
metadata: { name: web }
spec:
  replicas: 4
  selector: { matchLabels: { app: web } }
  template:
    metadata: { labels: { app: web } }
    spec:
      containers:
        - name: app
          image: example/web
          resources: { requests: { cpu: 500m, memory: 256Mi }, limits: { cpu: 500m } }
          livenessProbe: { httpGet: { path: /healthz, port: 8080 }, initialDelaySeconds: 30, timeoutSeconds: 1 }
