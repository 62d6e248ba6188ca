# A sale at a shop of ten services. The HPAs of frontend and catalog keep up, but every page also needs currency, which has
# one thread and no HPA. The shop fails until currency gets more pods.
apiVersion: scalescope/v1
kind: Scenario
metadata: { name: shop-of-ten }
spec:
  duration: 20m
  cluster:
    systemPods: perNode
    nodePools:
      - { name: default-pool, machineType: e2-standard-8, nodes: 2, autoscaling: { minNodes: 2, maxNodes: 4 } }
  apps:
    frontend:
      load: 100
      noise: 2%
      cpuPerRequest: 8ms
      memory: 200Mi
      startup: 10s
      calls:
        - { to: catalog, perRequest: 2 }
        - { to: cart }
        - { to: checkout, perRequest: 0.1 }
        - { to: currency, perRequest: 2 }
        - { to: search, perRequest: 0.3 }
        - { to: ads, optional: true, timeout: 100ms }
    catalog: { cpuPerRequest: 3ms, memory: 200Mi, startup: 10s, calls: [{ to: db, connections: 5 }] }
    cart: { cpuPerRequest: 2ms, memory: 150Mi, calls: [{ to: redis }] }
    checkout: { cpuPerRequest: 10ms, memory: 150Mi, calls: [{ to: payment }, { to: shipping }, { to: email }] }
    currency: { cpuPerRequest: 5ms, maxCpu: 1, memory: 150Mi, startup: 10s }
    search: { cpuPerRequest: 8ms, memory: 400Mi }
    ads: { cpuPerRequest: 2ms, memory: 300Mi }
    payment: { cpuPerRequest: 5ms, waitPerRequest: 150ms, concurrency: 20, memory: 100Mi }
    shipping: { cpuPerRequest: 5ms, memory: 100Mi }
    email: { queue: true, cpuPerRequest: 5ms, memory: 100Mi }
  backends:
    db: { maxRps: 2000, maxConnections: 100, latency: 3ms }
    redis: { maxRps: 20000, latency: 1ms }
  timeline:
    - { at: 1m, load: { app: frontend, to: 300, over: 1m } }
    - { at: 8m, scale: { app: currency, replicas: 5 } }
  expect:
    - { at: 30s, series: servedPercent/frontend, atLeast: 99.9 }
    - { at: 5m, series: readyPods/frontend, atLeast: 7 }
    - { at: 5m, series: servedPercent/catalog, atLeast: 99.9 }
    - { at: 5m, series: load/currency, atLeast: 570, atMost: 630 }
    - { at: 5m, series: servedPercent/frontend, atMost: 70 }
    - { at: 10m, series: servedPercent/frontend, atLeast: 99.9 }
---
apiVersion: apps/v1
kind: Deployment
metadata: { name: frontend }
spec:
  replicas: 3
  selector: { matchLabels: { app: frontend } }
  template:
    metadata: { labels: { app: frontend } }
    spec:
      containers:
        - name: app
          image: example/frontend
          resources:
            requests: { cpu: 500m, memory: 256Mi }
---
apiVersion: autoscaling/v2
kind: HorizontalPodAutoscaler
metadata: { name: frontend }
spec:
  scaleTargetRef: { apiVersion: apps/v1, kind: Deployment, name: frontend }
  minReplicas: 3
  maxReplicas: 15
  metrics:
    - type: Resource
      resource: { name: cpu, target: { type: Utilization, averageUtilization: 60 } }
---
apiVersion: apps/v1
kind: Deployment
metadata: { name: catalog }
spec:
  replicas: 2
  selector: { matchLabels: { app: catalog } }
  template:
    metadata: { labels: { app: catalog } }
    spec:
      containers:
        - name: app
          image: example/catalog
          resources:
            requests: { cpu: 500m, memory: 256Mi }
---
apiVersion: autoscaling/v2
kind: HorizontalPodAutoscaler
metadata: { name: catalog }
spec:
  scaleTargetRef: { apiVersion: apps/v1, kind: Deployment, name: catalog }
  minReplicas: 2
  maxReplicas: 10
  metrics:
    - type: Resource
      resource: { name: cpu, target: { type: Utilization, averageUtilization: 60 } }
---
apiVersion: apps/v1
kind: Deployment
metadata: { name: cart }
spec:
  replicas: 2
  selector: { matchLabels: { app: cart } }
  template:
    metadata: { labels: { app: cart } }
    spec:
      containers:
        - name: app
          image: example/cart
          resources:
            requests: { cpu: 300m, memory: 256Mi }
---
apiVersion: apps/v1
kind: Deployment
metadata: { name: checkout }
spec:
  replicas: 2
  selector: { matchLabels: { app: checkout } }
  template:
    metadata: { labels: { app: checkout } }
    spec:
      containers:
        - name: app
          image: example/checkout
          resources:
            requests: { cpu: 200m, memory: 256Mi }
---
apiVersion: apps/v1
kind: Deployment
metadata: { name: currency }
spec:
  replicas: 2
  selector: { matchLabels: { app: currency } }
  template:
    metadata: { labels: { app: currency } }
    spec:
      containers:
        - name: app
          image: example/currency
          resources:
            requests: { cpu: 750m, memory: 256Mi }
---
apiVersion: apps/v1
kind: Deployment
metadata: { name: search }
spec:
  replicas: 2
  selector: { matchLabels: { app: search } }
  template:
    metadata: { labels: { app: search } }
    spec:
      containers:
        - name: app
          image: example/search
          resources:
            requests: { cpu: 400m, memory: 512Mi }
---
apiVersion: apps/v1
kind: Deployment
metadata: { name: ads }
spec:
  replicas: 2
  selector: { matchLabels: { app: ads } }
  template:
    metadata: { labels: { app: ads } }
    spec:
      containers:
        - name: app
          image: example/ads
          resources:
            requests: { cpu: 300m, memory: 512Mi }
---
apiVersion: apps/v1
kind: Deployment
metadata: { name: payment }
spec:
  replicas: 2
  selector: { matchLabels: { app: payment } }
  template:
    metadata: { labels: { app: payment } }
    spec:
      containers:
        - name: app
          image: example/payment
          resources:
            requests: { cpu: 100m, memory: 128Mi }
---
apiVersion: apps/v1
kind: Deployment
metadata: { name: shipping }
spec:
  replicas: 2
  selector: { matchLabels: { app: shipping } }
  template:
    metadata: { labels: { app: shipping } }
    spec:
      containers:
        - name: app
          image: example/shipping
          resources:
            requests: { cpu: 100m, memory: 128Mi }
---
apiVersion: apps/v1
kind: Deployment
metadata: { name: email }
spec:
  replicas: 1
  selector: { matchLabels: { app: email } }
  template:
    metadata: { labels: { app: email } }
    spec:
      containers:
        - name: app
          image: example/email
          resources:
            requests: { cpu: 250m, memory: 128Mi }
