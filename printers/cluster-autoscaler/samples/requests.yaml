# args: provisioningrequests
# The first request and its template are trimmed from what Kueue v0.19.2 made. No autoscaler ran, so the conditions of
# the others are written from the API's source.
apiVersion: v1
kind: List
items:
  - apiVersion: autoscaling.x-k8s.io/v1
    kind: ProvisioningRequest
    metadata:
      name: job-a-4349d-nodes-1
      namespace: lab
      creationTimestamp: "2025-12-31T23:30:00Z"
      ownerReferences:
        - {apiVersion: kueue.x-k8s.io/v1beta2, kind: Workload, name: job-a-4349d, uid: 272d0520, controller: true}
    spec:
      parameters: {}
      podSets: [{count: 1, podTemplateRef: {name: ppt-job-a-4349d-nodes-1-main}}]
      provisioningClassName: best-effort-atomic-scale-up.autoscaling.x-k8s.io
  - apiVersion: v1
    kind: PodTemplate
    metadata: {name: ppt-job-a-4349d-nodes-1-main, namespace: lab}
    template:
      spec:
        containers:
          - {name: main, image: "app:1", resources: {requests: {cpu: "1", nvidia.com/gpu: "8"}}}
  - apiVersion: autoscaling.x-k8s.io/v1
    kind: ProvisioningRequest
    metadata: {name: waiting, namespace: lab, creationTimestamp: "2025-12-31T20:00:00Z"}
    spec: {provisioningClassName: check-capacity.autoscaling.x-k8s.io, parameters: {ValidUntilSeconds: "600"}}
    status:
      conditions:
        - {type: Accepted, status: "True"}
        - {type: Provisioned, status: "False", reason: CapacityIsNotFound, message: Capacity is not found}
  - apiVersion: autoscaling.x-k8s.io/v1
    kind: ProvisioningRequest
    metadata: {name: provisioned, namespace: lab}
    spec: {provisioningClassName: check-capacity.autoscaling.x-k8s.io}
    status: {conditions: [{type: Accepted, status: "True"}, {type: Provisioned, status: "True"}]}
  - apiVersion: autoscaling.x-k8s.io/v1
    kind: ProvisioningRequest
    metadata: {name: expired, namespace: lab}
    spec: {provisioningClassName: check-capacity.autoscaling.x-k8s.io}
    status: {conditions: [{type: Provisioned, status: "True"}, {type: BookingExpired, status: "True"}]}
  - apiVersion: autoscaling.x-k8s.io/v1
    kind: ProvisioningRequest
    metadata: {name: revoked, namespace: lab}
    spec: {provisioningClassName: check-capacity.autoscaling.x-k8s.io}
    status:
      conditions:
        - {type: Provisioned, status: "True"}
        - {type: CapacityRevoked, status: "True", message: The nodes reached their maximum run duration}
