apiVersion: scalescope/v1
kind: Scenario
metadata: { name: endless-rush }
spec:
  duration: 20m
  cluster:
    systemPods: perNode
    nodePools:
      - { name: main, machineType: e2-standard-4, nodes: 1, autoscaling: { minNodes: 1, maxNodes: 6 } }
  apps:
    tickets:
      { load: 320, cpuPerRequest: 4ms, memory: 200Mi, startup: 10s, calls: [{ to: seats, timeout: 400ms, retries: 3 }] }
  backends:
    seats: { maxRps: 400, latency: 20ms }
  timeline:
    - { at: 2m, load: { app: tickets, to: 520, for: 30s } }
    - { at: 12m, load: { app: tickets, to: 520, for: 30s } }
  challenge:
    id: endless-rush
    title:
      en: The rush that never ended
      ja: 終わらない混雑
    summary:
      en: The crowd left after 30 seconds. The outage stayed.
      ja: 混雑は 30 秒で去ったのに、障害は続いています。
    story:
      en: It is 3:00, and you are paged. `tickets` has failed every request since a short rush at 2:00, though its traffic is back to normal. More tickets go on sale at 12:00.
      ja: '3:00、アラートを受けました。2:00 の短い混雑のあと、トラフィックは平常に戻ったのに、`tickets` はすべてのリクエストに失敗しています。12:00 には次のチケットが発売されます。'
    onCall: { from: 3m }
    clientSettings: true
    goal:
      - { served: 78 }
      - { cost: 0.06 }
    hints:
      - en: Compare the requests that reach `tickets` with the calls that reach `seats`.
        ja: '`tickets` に届くリクエストと、`seats` に届く呼び出しの数を比べてみましょう。'
      - en: Each call times out and is tried four times. No number of pods makes `seats` faster.
        ja: どの呼び出しもタイムアウトして、4 回試されています。Pod をいくら増やしても、`seats` は速くなりません。
      - en: Select the call from `tickets` to `seats`, and set its Retries to 0.
        ja: '`tickets` から `seats` への呼び出しを選択し、再試行回数を 0 にしてください。'
    solution:
      explain:
        en: The retries alone kept `seats` overloaded. Without them its queue empties at once, and the second rush ends when its crowd leaves. A timeout longer than the queue also works, as the answers are then used.
        ja: '`seats` の過負荷を続かせていたのは再試行でした。再試行をやめればキューはすぐに空になり、2 回目の混雑も人が去れば終わります。タイムアウトをキューの待ち時間より長くしても、応答が無駄にならなくなるので解決します。'
      at: 3m
      do:
        - app: { name: tickets, calls: [{ to: seats, timeout: 400ms, retries: 0 }] }
    seal: 1swesk3
---
apiVersion: apps/v1
kind: Deployment
metadata: { name: tickets }
spec:
  replicas: 4
  selector: { matchLabels: { app: tickets } }
  template:
    metadata: { labels: { app: tickets } }
    spec:
      containers:
        - name: app
          image: example/tickets
          resources: { requests: { cpu: 700m, memory: 256Mi } }
