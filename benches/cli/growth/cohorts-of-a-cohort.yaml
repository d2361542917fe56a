# Cohorts under one root, each with a ClusterQueue
# run: describe cohort/campus
# run: describe clusterqueue/queue-1
# run: get cohorts,clusterqueues
apiVersion: v1
kind: List
items:
- {apiVersion: kueue.x-k8s.io/v1beta2, kind: ResourceFlavor, metadata: {name: spot}, spec: {nodeLabels: {pool: spot}}}
- {apiVersion: kueue.x-k8s.io/v1beta2, kind: Cohort, metadata: {name: campus}}
# repeat:
- {apiVersion: kueue.x-k8s.io/v1beta2, kind: Cohort, metadata: {name: faculty-$N}, spec: {parentName: campus}}
- apiVersion: kueue.x-k8s.io/v1beta2
  kind: ClusterQueue
  metadata: {name: queue-$N}
  spec:
    cohortName: faculty-$N
    namespaceSelector: {}
    resourceGroups: [{coveredResources: [cpu], flavors: [{name: spot, resources: [{name: cpu, nominalQuota: 1}]}]}]
  status: {conditions: [{type: Active, status: "True"}], flavorsReservation: [{name: spot, resources: [{name: cpu, total: 1}]}]}
