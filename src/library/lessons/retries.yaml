apiVersion: scalescope/v1
kind: Scenario
metadata: { name: retries }
spec:
  duration: 12m
  cluster:
    systemPods: perNode
    nodePools:
      - { name: main, machineType: e2-standard-4, nodes: 2 }
  apps:
    web: { load: 240, cpuPerRequest: 3ms, memory: 200Mi, startup: 10s, calls: [{ to: db, timeout: 500ms, retries: 2 }] }
  backends:
    db: { maxRps: 300, latency: 20ms }
  expect:
    - { at: 8m, series: servedPercent/web, atMost: 1 }
    - { at: 12m, series: servedPercent/web, atLeast: 99.9 }
  lesson:
    id: retries
    title:
      en: When more pods cannot help
      ja: Pod を増やしても直らないとき
    summary:
      en: Retries, a full database, and an outage that outlasts its cause.
      ja: 再試行と満杯のデータベース、そして原因が消えても続く障害です。
    controls: [load, replicas, calls]
    steps:
      - say:
          en: For each request, `web` calls the database `db`, which can take 300 calls a second. It waits half a second for an answer, and retries twice.
          ja: '`web` はリクエストごとにデータベース `db` を呼び出します。`db` が処理できるのは毎秒 300 件です。`web` は応答を 0.5 秒待ち、2 回まで再試行します。'
        point: workload/web
        task:
          say:
            en: Set the Load of `web` to 360.
            ja: '`web` の負荷を 360 にしてください。'
          do:
            - load: { app: web, to: 360 }
        predict:
          question:
            en: How many calls a second reach `db`?
            ja: '`db` に届く呼び出しは、毎秒何件になるでしょう？'
          choices: [300, 360, 1080]
          answer: 3
        until: 3m
        check:
          - { series: load/db, atLeast: 1070, atMost: 1081 }
          - { series: servedPercent/web, atMost: 1 }
        explain:
          en: The wait at `db` is longer than the timeout, so every call is tried three times. `db` works flat out on calls that nobody waits for any more, and `web` serves {{servedPercent/web}}.
          ja: '`db` での待ち時間がタイムアウトを超えるので、どの呼び出しも 3 回試されます。`db` は誰も待っていない呼び出しの処理に追われ、`web` の処理率は {{servedPercent/web}} です。'
      - say:
          en: '`web` is failing, and the usual cure is more pods.'
          ja: '`web` が失敗しています。いつもの対処は、Pod を増やすことです。'
        point: chart/served
        task:
          say:
            en: Set the Replicas of `web` to 8.
            ja: '`web` のレプリカ数を 8 にしてください。'
          do:
            - scale: { app: web, replicas: 8 }
        predict:
          question:
            en: How much is served with twice the pods?
            ja: Pod が 2 倍になると、どれだけ処理できるでしょう？
          choices:
            - en: All of it
              ja: すべて
            - en: About half
              ja: 約半分
            - en: Still nothing
              ja: やはり処理できない
          answer: 3
        until: 6m
        check:
          - { series: readyPods/web, equals: 8 }
          - { series: servedPercent/web, atMost: 1 }
        explain:
          en: The bottleneck is `db`, and no autoscaler reaches it. {{readyPods/web}} pods wait for it just as before.
          ja: ボトルネックは `db` で、どのオートスケーラーもそこには届きません。Pod が {{readyPods/web}} 個になっても、これまでと同じように `db` を待つだけです。
      - say:
          en: The rush ends. At the start, 240 requests a second were no trouble.
          ja: 混雑が終わります。最初は、毎秒 240 件を問題なく処理できていました。
        point: chart/traffic
        task:
          say:
            en: Set the Load of `web` back to 240.
            ja: '`web` の負荷を 240 に戻してください。'
          do:
            - load: { app: web, to: 240 }
        predict:
          question:
            en: Does `web` recover?
            ja: '`web` は回復するでしょうか？'
          choices:
            - en: It recovers
              ja: 回復する
            - en: It stays down
              ja: 回復しない
          answer: 2
        until: 9m
        check:
          - { series: load/db, atLeast: 710, atMost: 721 }
          - { series: servedPercent/web, atMost: 1 }
        explain:
          en: Three tries of each request still make {{load/db}} calls a second, more than `db` can take. The retries now cause the failures that cause the retries. This is a retry storm.
          ja: 各リクエストを 3 回試すと毎秒 {{load/db}} 件になり、まだ `db` の能力を超えています。再試行が失敗を生み、その失敗が再試行を生んでいます。これが再試行ストームです。
      - say:
          en: The storm ends only when the attempts fit `db` again.
          ja: ストームが終わるのは、試行の数が `db` の能力に収まったときだけです。
        point: chart/served
        task:
          say:
            en: Select the call `web → db`, and set its Retries to 0.
            ja: 呼び出し `web → db` を選択し、再試行回数を 0 にしてください。
          do:
            - app: { name: web, calls: [{ to: db, timeout: 500ms, retries: 0 }] }
        until: 12m
        check:
          - { series: servedPercent/web, atLeast: 99.9 }
        explain:
          en: '`db` gets {{load/db}} calls a second, its queue empties, and {{servedPercent/web}} is served. Real clients limit their retries with a budget or a circuit breaker for this reason.'
          ja: '`db` への呼び出しは毎秒 {{load/db}} 件になり、キューは空になって、処理率は {{servedPercent/web}} です。実際のクライアントが再試行バジェットやサーキットブレーカーで再試行を抑えるのは、このためです。'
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
          resources: { requests: { cpu: 500m, memory: 256Mi } }
