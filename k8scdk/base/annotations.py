"""The annotations to which Kubernetes or a deploy gives a meaning, and the limit on their size."""

LAST_APPLIED = "kubectl.kubernetes.io/last-applied-configuration"
"""Where client-side apply keeps a copy of the whole object."""

APP_ARMOR = "container.apparmor.security.beta.kubernetes.io"
"""With a `/` and a container's name after it, this gives that container's AppArmor profile."""

TEMPLATE_GENERATION = "deprecated.daemonset.template.generation"
"""Where the server counts the changes of a DaemonSet's pod template."""

MOST_ANNOTATION_BYTES = 256 * 1024
"""For all the keys and values of one object."""

RESOURCE_POLICY = "helm.sh/resource-policy"
"""With the value `keep`, helm never deletes the object."""

KEEP = "k8scdk/keep"
"""With the value `true`, neither `apply --prune` nor `destroy` deletes the object."""

SKIP_WAIT = "k8scdk/skip-wait"
"""With the value `true`, the object counts as ready once it is applied."""

REPLACE_ON_CHANGE = "k8scdk/replace-on-change"
"""With the value `true`, a change that the server refuses makes the object anew."""
