apiVersion: apps/v1
kind: Deployment
metadata:
  name: kubectl-precis
  namespace: kubectl-precis
spec:
  replicas: 2
  selector:
    matchLabels:
      app.kubernetes.io/name: kubectl-precis
  template:
    metadata:
      labels:
        app.kubernetes.io/name: kubectl-precis
    spec:
      serviceAccountName: kubectl-precis
      nodeSelector:
        kubernetes.io/os: linux
      topologySpreadConstraints:
        - topologyKey: kubernetes.io/hostname
          maxSkew: 1
          whenUnsatisfiable: ScheduleAnyway
          labelSelector:
            matchLabels:
              app.kubernetes.io/name: kubectl-precis
      securityContext:
        runAsNonRoot: true
        runAsUser: 65532
        runAsGroup: 65532
        seccompProfile: {type: RuntimeDefault}
      containers:
        - name: server
          image: kubectl-precis
          command: [kubectl-precis, serve]
          ports:
            - {name: webhook, containerPort: 8443}
            - {name: admin, containerPort: 8080}
          readinessProbe:
            httpGet: {port: admin, path: /readyz}
            periodSeconds: 5
          livenessProbe:
            httpGet: {port: admin, path: /healthz}
            timeoutSeconds: 5
          resources:
            requests: {cpu: 20m, memory: 64Mi}
            limits: {memory: 256Mi}
          securityContext:
            allowPrivilegeEscalation: false
            readOnlyRootFilesystem: true
            capabilities:
              drop: [ALL]
---
apiVersion: v1
kind: Service
metadata:
  name: kubectl-precis
  namespace: kubectl-precis
spec:
  selector:
    app.kubernetes.io/name: kubectl-precis
  ports:
    - {name: webhook, port: 8443, targetPort: webhook}
---
apiVersion: policy/v1
kind: PodDisruptionBudget
metadata:
  name: kubectl-precis
  namespace: kubectl-precis
spec:
  maxUnavailable: 1
  # A broken server must not hold up a node's drain.
  unhealthyPodEvictionPolicy: AlwaysAllow
  selector:
    matchLabels:
      app.kubernetes.io/name: kubectl-precis
