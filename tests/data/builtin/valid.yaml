# Objects that the API server accepts, with as many fields set as can stand together. Tests edit them by name.
- apiVersion: v1
  kind: Pod
  metadata:
    name: containers
    annotations: {controller.kubernetes.io/pod-deletion-cost: "5", container.apparmor.security.beta.kubernetes.io/side: runtime/default}
  spec:
    restartPolicy: Always
    terminationGracePeriodSeconds: 20
    activeDeadlineSeconds: 100
    resourceClaims: [{name: gpu, resourceClaimName: gpu}, {name: nic, resourceClaimTemplateName: nic}]
    volumes: [{name: tmp, emptyDir: {sizeLimit: 1Gi}}, {name: disk, persistentVolumeClaim: {claimName: disk}}]
    initContainers:
    - {name: setup, image: setup, ports: [{containerPort: 80, hostPort: 80}]}
    - {name: side, image: side, restartPolicy: Always, startupProbe: {exec: {command: [ready]}, successThreshold: 1}}
    containers:
    - name: web
      image: web
      imagePullPolicy: Always
      terminationMessagePolicy: File
      ports: [{name: http, containerPort: 80, hostPort: 80, protocol: TCP}, {name: dns, containerPort: 53, hostPort: 53, hostIP: 10.0.0.1}]
      env:
      - {name: A, value: b}
      - {name: B, valueFrom: {fieldRef: {apiVersion: v1, fieldPath: "metadata.labels['app']"}}}
      - {name: C, valueFrom: {resourceFieldRef: {resource: limits.cpu, divisor: 1m}}}
      - {name: D, valueFrom: {configMapKeyRef: {name: settings, key: a.ini}}}
      - {name: E, valueFrom: {secretKeyRef: {name: login, key: password}}}
      envFrom: [{prefix: A_, configMapRef: {name: settings}}, {secretRef: {name: login}}]
      resources:
        requests: {cpu: 100m, memory: 1Gi, example.com/gpu: 1}
        limits: {cpu: 1, memory: 2Gi, example.com/gpu: 1, hugepages-2Mi: 4Mi}
        claims: [{name: gpu, request: one}]
      resizePolicy: [{resourceName: cpu, restartPolicy: RestartContainer}]
      volumeMounts:
      - {name: tmp, mountPath: /tmp, subPath: a, readOnly: true, recursiveReadOnly: Enabled, mountPropagation: None}
      - {name: tmp, mountPath: /var, subPathExpr: $(A)}
      volumeDevices: [{name: disk, devicePath: /dev/disk}]
      livenessProbe: {httpGet: {path: /, port: http, scheme: HTTP, httpHeaders: [{name: X-A, value: b}]}, periodSeconds: 5, terminationGracePeriodSeconds: 5}
      readinessProbe: {tcpSocket: {port: 80}, initialDelaySeconds: 1, timeoutSeconds: 1, successThreshold: 2, failureThreshold: 2}
      startupProbe: {grpc: {port: 80, service: health}}
      lifecycle: {postStart: {exec: {command: [start]}}, preStop: {sleep: {seconds: 5}}}
- apiVersion: v1
  kind: Pod
  metadata: {name: security}
  spec:
    hostUsers: false
    shareProcessNamespace: true
    os: {name: linux}
    serviceAccountName: web
    hostname: web
    subdomain: shop
    hostAliases: [{ip: 10.0.0.1, hostnames: [db.example.com]}]
    dnsPolicy: None
    dnsConfig: {nameservers: [10.0.0.2], searches: [example.com.], options: [{name: ndots, value: "2"}]}
    imagePullSecrets: [{name: registry}]
    resources: {requests: {cpu: 1}, limits: {cpu: 2, memory: 1Gi}}
    securityContext:
      runAsUser: 1
      runAsGroup: 1
      fsGroup: 1
      supplementalGroups: [2]
      fsGroupChangePolicy: Always
      supplementalGroupsPolicy: Merge
      seLinuxChangePolicy: Recursive
      sysctls: [{name: net.core.somaxconn, value: "1"}, {name: kernel.shmmax, value: "1"}]
      seccompProfile: {type: Localhost, localhostProfile: a.json}
      appArmorProfile: {type: RuntimeDefault}
    containers:
    - name: web
      image: web
      resources: {requests: {cpu: 500m}, limits: {cpu: 1}}
      securityContext:
        allowPrivilegeEscalation: false
        privileged: false
        procMount: Unmasked
        capabilities: {add: [NET_ADMIN], drop: [ALL]}
        appArmorProfile: {type: Localhost, localhostProfile: web}
- apiVersion: v1
  kind: Pod
  metadata: {name: windows}
  spec:
    os: {name: windows}
    hostNetwork: true
    nodeName: node-1
    securityContext: {windowsOptions: {hostProcess: true, runAsUserName: 'NT AUTHORITY\SYSTEM', gmsaCredentialSpecName: web}}
    containers: [{name: web, image: web, ports: [{containerPort: 80, hostPort: 80}, {containerPort: 81}]}]
- apiVersion: v1
  kind: PodTemplate
  metadata: {name: scheduling}
  template:
    metadata: {labels: {app: web}, annotations: {Example.com/a: b}}
    spec:
      containers: [{name: web, image: web}]
      nodeSelector: {disk: ssd}
      priorityClassName: high
      preemptionPolicy: Never
      runtimeClassName: small
      schedulerName: mine
      overhead: {cpu: 10m}
      readinessGates: [{conditionType: example.com/ready}]
      schedulingGates: [{name: example.com/wait}]
      tolerations: [{key: a, operator: Equal, value: b, effect: NoExecute, tolerationSeconds: 5}, {operator: Exists}]
      topologySpreadConstraints:
      - {maxSkew: 1, topologyKey: zone, whenUnsatisfiable: DoNotSchedule, minDomains: 2, nodeTaintsPolicy: Honor, labelSelector: {matchLabels: {app: web}}, matchLabelKeys: [hash]}
      affinity:
        nodeAffinity:
          requiredDuringSchedulingIgnoredDuringExecution:
            nodeSelectorTerms:
            - matchExpressions: [{key: zone, operator: In, values: [a]}, {key: cores, operator: Gt, values: ["4"]}]
              matchFields: [{key: metadata.name, operator: In, values: [node-1]}]
          preferredDuringSchedulingIgnoredDuringExecution: [{weight: 1, preference: {matchExpressions: [{key: a, operator: NotIn, values: [b]}]}}]
        podAffinity:
          requiredDuringSchedulingIgnoredDuringExecution:
          - {topologyKey: zone, namespaces: [a], namespaceSelector: {}, labelSelector: {matchExpressions: [{key: app, operator: Exists}]}, matchLabelKeys: [a], mismatchLabelKeys: [b]}
        podAntiAffinity:
          preferredDuringSchedulingIgnoredDuringExecution: [{weight: 100, podAffinityTerm: {topologyKey: zone}}]
- apiVersion: v1
  kind: PodTemplate
  metadata: {name: volumes}
  template:
    spec:
      containers: [{name: web, image: web}]
      volumes:
      - {name: a, hostPath: {path: /a, type: Directory}}
      - {name: b, secret: {secretName: a, defaultMode: 420, items: [{key: a, path: a, mode: 256}]}}
      - {name: c, configMap: {name: a, items: [{key: a, path: a/b}]}}
      - name: d
        downwardAPI:
          items: [{path: a, fieldRef: {fieldPath: metadata.labels}}, {path: b, resourceFieldRef: {containerName: web, resource: limits.memory, divisor: 1Mi}}]
      - name: e
        projected:
          defaultMode: 420
          sources:
          - secret: {name: a, items: [{key: a, path: a}]}
          - configMap: {name: a, items: [{key: a, path: b}]}
          - serviceAccountToken: {path: token, expirationSeconds: 3600, audience: a}
          - downwardAPI: {items: [{path: c, fieldRef: {fieldPath: metadata.name}}]}
      - {name: f, csi: {driver: a.example.com, nodePublishSecretRef: {name: a}}}
      - {name: g, ephemeral: {volumeClaimTemplate: {metadata: {labels: {a: b}}, spec: {accessModes: [ReadWriteOnce], resources: {requests: {storage: 1Gi}}}}}}
      - {name: h, nfs: {server: a, path: /a}}
      - {name: i, iscsi: {targetPortal: a, iqn: "iqn.2001-04.com.example:a", lun: 1, chapAuthSession: true, secretRef: {name: a}}}
      - {name: j, gitRepo: {repository: a, directory: a}}
      - {name: k, gcePersistentDisk: {pdName: a, partition: 1}}
      - {name: l, awsElasticBlockStore: {volumeID: a}}
      - {name: m, azureDisk: {diskName: a, diskURI: /subscriptions/a, kind: Managed, cachingMode: None}}
      - {name: ma, azureFile: {secretName: a, shareName: a}}
      - {name: o, fc: {targetWWNs: [a], lun: 1}}
      - {name: p, flexVolume: {driver: a, options: {a: b}}}
      - {name: q, flocker: {datasetName: a}}
      - {name: r, rbd: {monitors: [a], image: a}}
      - {name: s, cephfs: {monitors: [a]}}
      - {name: t, cinder: {volumeID: a, secretRef: {name: a}}}
      - {name: u, glusterfs: {endpoints: a, path: a}}
      - {name: v, quobyte: {registry: "a:1", volume: a}}
      - {name: w, scaleIO: {gateway: a, system: a, volumeName: a, secretRef: {name: a}}}
      - {name: x, storageos: {volumeName: a, volumeNamespace: a}}
- apiVersion: apps/v1
  kind: Deployment
  metadata: {name: deployment}
  spec:
    replicas: 2
    minReadySeconds: 5
    progressDeadlineSeconds: 60
    revisionHistoryLimit: 2
    strategy: {type: RollingUpdate, rollingUpdate: {maxSurge: 25%, maxUnavailable: 0}}
    selector: {matchLabels: {app: web}, matchExpressions: [{key: tier, operator: NotIn, values: [db]}]}
    template: &web {metadata: {labels: {app: web}}, spec: {restartPolicy: Always, containers: [{name: web, image: web}]}}
- {apiVersion: apps/v1, kind: ReplicaSet, metadata: {name: replicas}, spec: {replicas: 1, selector: {matchLabels: {app: web}}, template: *web}}
- {apiVersion: v1, kind: ReplicationController, metadata: {name: controller}, spec: {replicas: 1, selector: {app: web}, template: *web}}
- apiVersion: apps/v1
  kind: DaemonSet
  metadata: {name: daemons}
  spec: {selector: {matchLabels: {app: web}}, template: *web, revisionHistoryLimit: 1, updateStrategy: {type: RollingUpdate, rollingUpdate: {maxSurge: 1, maxUnavailable: 0}}}
- apiVersion: apps/v1
  kind: StatefulSet
  metadata: {name: stateful}
  spec:
    serviceName: db
    podManagementPolicy: Parallel
    revisionHistoryLimit: 1
    ordinals: {start: 1}
    persistentVolumeClaimRetentionPolicy: {whenDeleted: Delete, whenScaled: Retain}
    updateStrategy: {type: RollingUpdate, rollingUpdate: {partition: 1}}
    selector: {matchLabels: {app: db}}
    template: {metadata: {labels: {app: db}}, spec: {hostname: db, volumes: [{name: tmp, emptyDir: {}}], containers: [{name: db, image: db, volumeMounts: [{name: data, mountPath: /data}]}]}}
    volumeClaimTemplates: [{metadata: {name: data}, spec: {accessModes: [ReadWriteOnce], resources: {requests: {storage: 1Gi}}}}]
- {apiVersion: apps/v1, kind: ControllerRevision, metadata: {name: revision}, revision: 1, data: {a: b}}
- apiVersion: batch/v1
  kind: Job
  metadata: {name: indexed}
  spec:
    completionMode: Indexed
    completions: 5
    parallelism: 2
    backoffLimit: 3
    backoffLimitPerIndex: 1
    maxFailedIndexes: 2
    activeDeadlineSeconds: 60
    ttlSecondsAfterFinished: 60
    managedBy: example.com/queue
    podReplacementPolicy: Failed
    successPolicy: {rules: [{succeededIndexes: "0,2-3", succeededCount: 2}]}
    podFailurePolicy:
      rules:
      - {action: FailIndex, onExitCodes: {containerName: work, operator: In, values: [1, 2]}}
      - {action: Ignore, onPodConditions: [{type: DisruptionTarget, status: "True"}]}
    template: &work {metadata: {labels: {app: work}}, spec: {restartPolicy: Never, containers: [{name: work, image: work}]}}
- {apiVersion: batch/v1, kind: Job, metadata: {name: manual}, spec: {manualSelector: true, selector: {matchLabels: {app: work}}, template: *work}}
- apiVersion: batch/v1
  kind: CronJob
  metadata: {name: cron}
  spec:
    schedule: "*/5 1-3 ? JAN,feb mon-fri"
    timeZone: Etc/UTC
    concurrencyPolicy: Forbid
    startingDeadlineSeconds: 5
    successfulJobsHistoryLimit: 1
    failedJobsHistoryLimit: 1
    jobTemplate: {metadata: {labels: {a: b}}, spec: {completionMode: Indexed, completions: 2, template: *work}}
- apiVersion: v1
  kind: Service
  metadata: {name: balancer}
  spec:
    type: LoadBalancer
    selector: {app: web}
    ports: [{name: http, port: 80, targetPort: http, protocol: TCP, appProtocol: http}, {name: dns, port: 53, targetPort: 53, protocol: UDP}]
    externalIPs: [192.0.2.1]
    externalTrafficPolicy: Local
    internalTrafficPolicy: Cluster
    trafficDistribution: PreferClose
    loadBalancerClass: example.com/lb
    loadBalancerSourceRanges: [10.0.0.0/8]
    allocateLoadBalancerNodePorts: false
    sessionAffinity: ClientIP
    sessionAffinityConfig: {clientIP: {timeoutSeconds: 60}}
    ipFamilyPolicy: SingleStack
    ipFamilies: [IPv4]
- {apiVersion: v1, kind: Service, metadata: {name: plain}, spec: {ports: [{port: 80}]}}
- {apiVersion: v1, kind: Service, metadata: {name: headless}, spec: {clusterIP: None, clusterIPs: [None], selector: {a: b}}}
- {apiVersion: v1, kind: Service, metadata: {name: alias}, spec: {type: ExternalName, externalName: db.example.com.}}
- apiVersion: v1
  kind: Endpoints
  metadata: {name: endpoints}
  subsets: [{addresses: [{ip: 10.0.0.1, hostname: a, nodeName: a}], ports: [{name: a, port: 1, protocol: TCP}, {name: b, port: 2, appProtocol: http}]}]
- apiVersion: discovery.k8s.io/v1
  kind: EndpointSlice
  metadata: {name: slice}
  addressType: IPv4
  endpoints: [{addresses: [10.0.0.1], hostname: a, nodeName: a, zone: a, hints: {forZones: [{name: a}], forNodes: [{name: a}]}}]
  ports: [{name: a, port: 80, protocol: TCP, appProtocol: http}]
- apiVersion: networking.k8s.io/v1
  kind: Ingress
  metadata: {name: ingress, annotations: {kubernetes.io/ingress.class: nginx}}
  spec:
    ingressClassName: nginx
    defaultBackend: {resource: {apiGroup: example.com, kind: Bucket, name: a}}
    tls: [{hosts: ["*.example.com"], secretName: tls}]
    rules:
    - host: shop.example.com
      http:
        paths:
        - {path: /a, pathType: Prefix, backend: {service: {name: web, port: {number: 80}}}}
        - {path: /b, pathType: ImplementationSpecific, backend: {service: {name: web, port: {name: http}}}}
- apiVersion: networking.k8s.io/v1
  kind: IngressClass
  metadata: {name: ingress-class}
  spec: {controller: example.com/ingress, parameters: {apiGroup: example.com, kind: A, name: a, scope: Namespace, namespace: a}}
- apiVersion: networking.k8s.io/v1
  kind: NetworkPolicy
  metadata: {name: network}
  spec:
    podSelector: {matchLabels: {app: web}}
    policyTypes: [Ingress, Egress]
    ingress: [{from: [{ipBlock: {cidr: 10.0.0.0/8, except: [10.1.0.0/16]}}, {podSelector: {}, namespaceSelector: {}}], ports: [{port: 80, endPort: 90, protocol: TCP}]}]
    egress: [{to: [{namespaceSelector: {matchLabels: {a: b}}}], ports: [{port: dns}]}]
- {apiVersion: networking.k8s.io/v1, kind: ServiceCIDR, metadata: {name: range}, spec: {cidrs: [10.200.0.0/24, "fd00::/112"]}}
- {apiVersion: networking.k8s.io/v1, kind: IPAddress, metadata: {name: 10.200.0.1}, spec: {parentRef: {group: example.com, resource: things, name: a, namespace: a}}}
- {apiVersion: v1, kind: ConfigMap, metadata: {name: settings}, data: {a.ini: b}, binaryData: {b.bin: YQ==}}
- {apiVersion: v1, kind: Secret, metadata: {name: tls}, type: kubernetes.io/tls, data: {tls.crt: YQ==}, stringData: {tls.key: b}}
- {apiVersion: v1, kind: Secret, metadata: {name: docker}, type: kubernetes.io/dockerconfigjson, stringData: {.dockerconfigjson: "{}"}}
- {apiVersion: v1, kind: Secret, metadata: {name: ssh}, type: kubernetes.io/ssh-auth, stringData: {ssh-privatekey: a}}
- {apiVersion: v1, kind: Secret, metadata: {name: login}, type: kubernetes.io/basic-auth, stringData: {username: a}}
- {apiVersion: v1, kind: Secret, metadata: {name: token, annotations: {kubernetes.io/service-account.name: a}}, type: kubernetes.io/service-account-token}
- {apiVersion: v1, kind: ServiceAccount, metadata: {name: account}, secrets: [{name: a}], imagePullSecrets: [{name: a}]}
- {apiVersion: v1, kind: Namespace, metadata: {name: namespace}, spec: {finalizers: [kubernetes]}}
- {apiVersion: v1, kind: Node, metadata: {name: node}, spec: {podCIDR: 10.1.0.0/24, podCIDRs: [10.1.0.0/24], taints: [{key: a, value: b, effect: NoSchedule}]}}
- apiVersion: v1
  kind: PersistentVolumeClaim
  metadata: {name: claim}
  spec:
    accessModes: [ReadWriteOnce, ReadOnlyMany]
    resources: {requests: {storage: 1Gi}, limits: {storage: 2Gi}}
    selector: {matchLabels: {a: b}}
    storageClassName: fast
    volumeAttributesClassName: gold
    volumeMode: Block
    dataSource: {apiGroup: snapshot.storage.k8s.io, kind: VolumeSnapshot, name: a}
    dataSourceRef: {apiGroup: snapshot.storage.k8s.io, kind: VolumeSnapshot, name: a}
- apiVersion: v1
  kind: PersistentVolume
  metadata: {name: csi}
  spec:
    accessModes: [ReadWriteOncePod]
    capacity: {storage: 1Gi}
    persistentVolumeReclaimPolicy: Retain
    storageClassName: fast
    volumeAttributesClassName: gold
    volumeMode: Filesystem
    csi: {driver: a.example.com, volumeHandle: a, nodePublishSecretRef: {name: a, namespace: a}, nodeStageSecretRef: {name: a, namespace: a}}
- apiVersion: v1
  kind: PersistentVolume
  metadata: {name: local}
  spec:
    accessModes: [ReadWriteOnce]
    capacity: {storage: 1Gi}
    local: {path: /a}
    nodeAffinity: {required: {nodeSelectorTerms: [{matchExpressions: [{key: a, operator: In, values: [b]}]}]}}
- apiVersion: storage.k8s.io/v1
  kind: StorageClass
  metadata: {name: storage-class}
  provisioner: example.com/disk
  parameters: {a: b}
  reclaimPolicy: Retain
  volumeBindingMode: Immediate
  allowedTopologies: [{matchLabelExpressions: [{key: zone, values: [a]}]}]
- {apiVersion: storage.k8s.io/v1, kind: VolumeAttributesClass, metadata: {name: gold}, driverName: a.example.com, parameters: {a: b}}
- apiVersion: storage.k8s.io/v1
  kind: CSIDriver
  metadata: {name: driver}
  spec: {fsGroupPolicy: File, volumeLifecycleModes: [Persistent], tokenRequests: [{audience: a, expirationSeconds: 600}], nodeAllocatableUpdatePeriodSeconds: 10}
- {apiVersion: storage.k8s.io/v1, kind: CSINode, metadata: {name: csi-node}, spec: {drivers: [{name: a, nodeID: a, topologyKeys: [zone], allocatable: {count: 1}}]}}
- {apiVersion: storage.k8s.io/v1, kind: CSIStorageCapacity, metadata: {name: capacity}, storageClassName: a, capacity: 1Gi, nodeTopology: {matchLabels: {a: b}}}
- {apiVersion: storage.k8s.io/v1, kind: VolumeAttachment, metadata: {name: attachment}, spec: {attacher: a, nodeName: a, source: {persistentVolumeName: a}}}
- apiVersion: autoscaling/v2
  kind: HorizontalPodAutoscaler
  metadata: {name: autoscaler}
  spec:
    scaleTargetRef: {apiVersion: apps/v1, kind: Deployment, name: web}
    minReplicas: 2
    maxReplicas: 5
    metrics:
    - {type: Resource, resource: {name: cpu, target: {type: Utilization, averageUtilization: 50}}}
    - {type: ContainerResource, containerResource: {name: memory, container: web, target: {type: AverageValue, averageValue: 1Gi}}}
    - {type: Pods, pods: {metric: {name: a, selector: {matchLabels: {a: b}}}, target: {type: AverageValue, averageValue: 1}}}
    - {type: Object, object: {describedObject: {apiVersion: v1, kind: Service, name: a}, metric: {name: a}, target: {type: Value, value: 1}}}
    - {type: External, external: {metric: {name: a}, target: {type: Value, value: 1}}}
    behavior: {scaleUp: {stabilizationWindowSeconds: 5, selectPolicy: Max, policies: [{type: Pods, value: 1, periodSeconds: 5}]}}
- apiVersion: autoscaling/v1
  kind: HorizontalPodAutoscaler
  metadata: {name: autoscaler-v1}
  spec: {scaleTargetRef: {apiVersion: apps/v1, kind: Deployment, name: web}, minReplicas: 1, maxReplicas: 2, targetCPUUtilizationPercentage: 50}
- {apiVersion: policy/v1, kind: PodDisruptionBudget, metadata: {name: budget}, spec: {minAvailable: 50%, selector: {matchLabels: {a: b}}, unhealthyPodEvictionPolicy: AlwaysAllow}}
- apiVersion: v1
  kind: ResourceQuota
  metadata: {name: quota}
  spec:
    hard: {pods: 5, requests.cpu: 1, count/jobs.batch: 2, requests.example.com/gpu: 1}
    scopes: [NotTerminating]
    scopeSelector: {matchExpressions: [{scopeName: PriorityClass, operator: In, values: [high]}]}
- apiVersion: v1
  kind: LimitRange
  metadata: {name: limits}
  spec:
    limits:
    - {type: Container, min: {cpu: 100m}, defaultRequest: {cpu: 200m}, default: {cpu: 500m}, max: {cpu: 1}, maxLimitRequestRatio: {cpu: 4}}
    - {type: PersistentVolumeClaim, max: {storage: 1Gi}}
- {apiVersion: rbac.authorization.k8s.io/v1, kind: Role, metadata: {name: role}, rules: [{apiGroups: [""], resources: [pods], verbs: [get], resourceNames: [a]}]}
- apiVersion: rbac.authorization.k8s.io/v1
  kind: ClusterRole
  metadata: {name: cluster-role}
  rules: [{nonResourceURLs: [/healthz], verbs: [get]}]
  aggregationRule: {clusterRoleSelectors: [{matchLabels: {a: b}}]}
- apiVersion: rbac.authorization.k8s.io/v1
  kind: RoleBinding
  metadata: {name: binding}
  roleRef: {apiGroup: rbac.authorization.k8s.io, kind: Role, name: a}
  subjects: [{kind: ServiceAccount, name: a}, {kind: User, name: A, apiGroup: rbac.authorization.k8s.io}]
- {apiVersion: rbac.authorization.k8s.io/v1, kind: ClusterRoleBinding, metadata: {name: cluster-binding}, roleRef: {kind: ClusterRole, name: a}, subjects: [{kind: ServiceAccount, name: a, namespace: a}]}
- {apiVersion: scheduling.k8s.io/v1, kind: PriorityClass, metadata: {name: priority}, value: 5, preemptionPolicy: Never}
- {apiVersion: node.k8s.io/v1, kind: RuntimeClass, metadata: {name: runtime}, handler: a, overhead: {podFixed: {cpu: 1}}, scheduling: {nodeSelector: {a: b}, tolerations: [{key: a}]}}
- {apiVersion: coordination.k8s.io/v1, kind: Lease, metadata: {name: lease}, spec: {leaseDurationSeconds: 5, leaseTransitions: 1}}
- apiVersion: apiregistration.k8s.io/v1
  kind: APIService
  metadata: {name: v1.aggregated.example.com}
  spec: {group: aggregated.example.com, version: v1, groupPriorityMinimum: 100, versionPriority: 10, insecureSkipTLSVerify: true, service: {name: a, namespace: a, port: 443}}
- apiVersion: admissionregistration.k8s.io/v1
  kind: MutatingWebhookConfiguration
  metadata: {name: mutating}
  webhooks:
  - name: a.example.com
    clientConfig: {service: {name: a, namespace: a, port: 443, path: /check}}
    admissionReviewVersions: [v1]
    sideEffects: None
    failurePolicy: Fail
    matchPolicy: Exact
    reinvocationPolicy: Never
    timeoutSeconds: 5
    objectSelector: {matchLabels: {a: b}}
    rules: [{operations: [CREATE], apiGroups: [apps], apiVersions: [v1], resources: [deployments, deployments/scale], scope: Namespaced}]
- apiVersion: admissionregistration.k8s.io/v1
  kind: ValidatingWebhookConfiguration
  metadata: {name: validating}
  webhooks: [{name: a.example.com, clientConfig: {url: "https://a.example.com/check"}, admissionReviewVersions: [v1], sideEffects: None, matchConditions: [{name: a, expression: "true"}]}]
- apiVersion: admissionregistration.k8s.io/v1
  kind: ValidatingAdmissionPolicy
  metadata: {name: policy}
  spec:
    failurePolicy: Fail
    paramKind: {apiVersion: v1, kind: ConfigMap}
    matchConstraints: {resourceRules: [{operations: [CREATE], apiGroups: [apps], apiVersions: [v1], resources: [deployments], resourceNames: [a]}]}
    variables: [{name: a, expression: "1"}]
    validations: [{expression: "true", message: a, reason: Invalid}]
    auditAnnotations: [{key: a, valueExpression: "'a'"}]
- apiVersion: admissionregistration.k8s.io/v1
  kind: ValidatingAdmissionPolicyBinding
  metadata: {name: policy-binding}
  spec: {policyName: a, validationActions: [Deny, Audit], paramRef: {name: a, namespace: a, parameterNotFoundAction: Deny}, matchResources: {matchPolicy: Exact}}
- apiVersion: flowcontrol.apiserver.k8s.io/v1
  kind: FlowSchema
  metadata: {name: flow}
  spec:
    priorityLevelConfiguration: {name: a}
    matchingPrecedence: 500
    distinguisherMethod: {type: ByUser}
    rules:
    - subjects: [{kind: ServiceAccount, serviceAccount: {name: a, namespace: a}}, {kind: Group, group: {name: a}}]
      resourceRules: [{verbs: [get], apiGroups: [""], resources: [pods], namespaces: [a]}]
      nonResourceRules: [{verbs: ["*"], nonResourceURLs: [/healthz/*]}]
- apiVersion: flowcontrol.apiserver.k8s.io/v1
  kind: PriorityLevelConfiguration
  metadata: {name: level}
  spec: {type: Limited, limited: {nominalConcurrencyShares: 5, lendablePercent: 5, limitResponse: {type: Queue, queuing: {queues: 16, handSize: 4, queueLengthLimit: 5}}}}
- {apiVersion: resource.k8s.io/v1, kind: DeviceClass, metadata: {name: device-class}, spec: {selectors: [{cel: {expression: "true"}}], config: [{opaque: {driver: a.example.com, parameters: {a: b}}}]}}
- apiVersion: resource.k8s.io/v1
  kind: ResourceClaimTemplate
  metadata: {name: device-claim}
  spec:
    metadata: {labels: {a: b}}
    spec:
      devices:
        requests: [{name: a, exactly: {deviceClassName: a, allocationMode: ExactCount, count: 2}}, {name: b, firstAvailable: [{name: c, deviceClassName: a}]}]
        constraints: [{requests: [a, b/c], matchAttribute: example.com/model}]
- apiVersion: resource.k8s.io/v1
  kind: ResourceSlice
  metadata: {name: devices}
  spec: {driver: a.example.com, nodeName: a, pool: {name: a, generation: 1, resourceSliceCount: 1}, devices: [{name: a, attributes: {model: {string: a}}}]}
