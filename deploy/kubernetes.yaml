# Build the image, push it to your registry, and put its name below. Then:
#   kubectl create secret generic puzzle-judge --from-literal=tokens="$(openssl rand -hex 24)"
#   kubectl apply --filename deploy/kubernetes.yaml
apiVersion: apps/v1
kind: Deployment
metadata:
  name: puzzle-judge
  labels: {app.kubernetes.io/name: puzzle-judge}
spec:
  replicas: 3
  selector:
    matchLabels: {app.kubernetes.io/name: puzzle-judge}
  strategy:
    rollingUpdate: {maxUnavailable: 0, maxSurge: 1}
  template:
    metadata:
      labels: {app.kubernetes.io/name: puzzle-judge}
    spec:
      # The drain, and then a request's 100 s: to find room, to arrive, to be worked and to be sent.
      terminationGracePeriodSeconds: 115
      automountServiceAccountToken: false
      # Links would set variables that start with PUZZLE_JUDGE_, as the flags do.
      enableServiceLinks: false
      securityContext:
        runAsNonRoot: true
        runAsUser: 65532
        runAsGroup: 65532
        fsGroup: 65532
        seccompProfile: {type: RuntimeDefault}
      containers:
        - name: puzzle-judge
          image: puzzle-judge:0.3.0
          args:
            - --workers=2
            - --token-file=/secrets/tokens
            # Traffic is still routed to a pod for some seconds after its SIGTERM.
            - --drain-ms=10000
          ports:
            - {name: http, containerPort: 8080}
          readinessProbe:
            httpGet: {path: /ready, port: http}
            periodSeconds: 2
            failureThreshold: 2
          livenessProbe:
            httpGet: {path: /health, port: http}
            periodSeconds: 10
            timeoutSeconds: 5
          # The memory covers the default budget. A CPU limit would pause small requests along with
          # the large ones that used it up, so it is twice the request.
          resources:
            requests: {cpu: "2", memory: 1Gi}
            limits: {cpu: "4", memory: 1Gi}
          securityContext:
            allowPrivilegeEscalation: false
            readOnlyRootFilesystem: true
            capabilities: {drop: [ALL]}
          volumeMounts:
            - {name: tokens, mountPath: /secrets, readOnly: true}
      volumes:
        - name: tokens
          secret: {secretName: puzzle-judge, defaultMode: 0440}
---
apiVersion: v1
kind: Service
metadata:
  name: puzzle-judge
  labels: {app.kubernetes.io/name: puzzle-judge}
spec:
  selector: {app.kubernetes.io/name: puzzle-judge}
  ports:
    - {name: http, port: 8080, targetPort: http}
