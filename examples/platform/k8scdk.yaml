name: platform
strict: true
context: {release: 1.5.0-rc.1}
environments:
  dev: {}
  "pr-*": {extends: dev}
  staging:
    context: {replicas: 2, reports: true}
  prod:
    extends: staging
    context: {release: 1.4.2, replicas: 5, cacheMegabytes: 512}
    kubeContext: prod-eu
    kubeVersion: "1.33"
