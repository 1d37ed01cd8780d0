"""What a role's rules can name, other than single objects: whole types of object, and the API server's other URLs."""

from __future__ import annotations

from k8scdk.plus.core.arguments import checked
from k8scdk.plus.core.members import Guarded
from k8scdk.plus.core.protocols import IApiResource


class _BuiltIn:
    """A constant of `ApiResource`, in an API group. Its plural is the constant's name without underscores."""

    def __init__(self, api_group: str) -> None:
        self._api_group = api_group

    def __set_name__(self, owner: type[ApiResource], name: str) -> None:
        self._resource = owner(self._api_group, name.replace("_", "").lower())

    def __get__(self, instance: object, owner: type) -> ApiResource:
        return self._resource


@checked
class ApiResource(Guarded):
    """All objects of one type. Use a constant, such as `ApiResource.PODS`, or `custom`.

    Args:
        api_group: The API group, which is `""` for the core group.
        resource_type: The plural in the API's paths.
    """

    API_SERVICES = _BuiltIn("apiregistration.k8s.io")
    BINDINGS = _BuiltIn("")
    CERTIFICATE_SIGNING_REQUESTS = _BuiltIn("certificates.k8s.io")
    CLUSTER_ROLES = _BuiltIn("rbac.authorization.k8s.io")
    CLUSTER_ROLE_BINDINGS = _BuiltIn("rbac.authorization.k8s.io")
    COMPONENT_STATUSES = _BuiltIn("")
    CONFIG_MAPS = _BuiltIn("")
    CONTROLLER_REVISIONS = _BuiltIn("apps")
    CRON_JOBS = _BuiltIn("batch")
    CSI_DRIVERS = _BuiltIn("storage.k8s.io")
    CSI_NODES = _BuiltIn("storage.k8s.io")
    CSI_STORAGE_CAPACITIES = _BuiltIn("storage.k8s.io")
    CUSTOM_RESOURCE_DEFINITIONS = _BuiltIn("apiextensions.k8s.io")
    DAEMON_SETS = _BuiltIn("apps")
    DEPLOYMENTS = _BuiltIn("apps")
    ENDPOINTS = _BuiltIn("")
    ENDPOINT_SLICES = _BuiltIn("discovery.k8s.io")
    EVENTS = _BuiltIn("")
    FLOW_SCHEMAS = _BuiltIn("flowcontrol.apiserver.k8s.io")
    HORIZONTAL_POD_AUTOSCALERS = _BuiltIn("autoscaling")
    INGRESSES = _BuiltIn("networking.k8s.io")
    INGRESS_CLASSES = _BuiltIn("networking.k8s.io")
    JOBS = _BuiltIn("batch")
    LEASES = _BuiltIn("coordination.k8s.io")
    LIMIT_RANGES = _BuiltIn("")
    LOCAL_SUBJECT_ACCESS_REVIEWS = _BuiltIn("authorization.k8s.io")
    MUTATING_WEBHOOK_CONFIGURATIONS = _BuiltIn("admissionregistration.k8s.io")
    NAMESPACES = _BuiltIn("")
    NETWORK_POLICIES = _BuiltIn("networking.k8s.io")
    NODES = _BuiltIn("")
    PERSISTENT_VOLUMES = _BuiltIn("")
    PERSISTENT_VOLUME_CLAIMS = _BuiltIn("")
    PODS = _BuiltIn("")
    POD_DISRUPTION_BUDGETS = _BuiltIn("policy")
    POD_TEMPLATES = _BuiltIn("")
    PRIORITY_CLASSES = _BuiltIn("scheduling.k8s.io")
    PRIORITY_LEVEL_CONFIGURATIONS = _BuiltIn("flowcontrol.apiserver.k8s.io")
    REPLICATION_CONTROLLERS = _BuiltIn("")
    REPLICA_SETS = _BuiltIn("apps")
    RESOURCE_QUOTAS = _BuiltIn("")
    ROLES = _BuiltIn("rbac.authorization.k8s.io")
    ROLE_BINDINGS = _BuiltIn("rbac.authorization.k8s.io")
    RUNTIME_CLASSES = _BuiltIn("node.k8s.io")
    SECRETS = _BuiltIn("")
    SELF_SUBJECT_ACCESS_REVIEWS = _BuiltIn("authorization.k8s.io")
    SELF_SUBJECT_RULES_REVIEWS = _BuiltIn("authorization.k8s.io")
    SERVICES = _BuiltIn("")
    SERVICE_ACCOUNTS = _BuiltIn("")
    STATEFUL_SETS = _BuiltIn("apps")
    STORAGE_CLASSES = _BuiltIn("storage.k8s.io")
    SUBJECT_ACCESS_REVIEWS = _BuiltIn("authorization.k8s.io")
    TOKEN_REVIEWS = _BuiltIn("authentication.k8s.io")
    VALIDATING_WEBHOOK_CONFIGURATIONS = _BuiltIn("admissionregistration.k8s.io")
    VOLUME_ATTACHMENTS = _BuiltIn("storage.k8s.io")

    def __init__(self, api_group: str, resource_type: str) -> None:
        self.__api_group, self.__resource_type = api_group, resource_type

    @classmethod
    def custom(cls, *, api_group: str, resource_type: str) -> ApiResource:
        """Name any other type, or a subresource.

        Args:
            api_group: The API group, which is `""` for the core group.
            resource_type: The plural in the API's paths, such as `certificates` or `pods/log`.
        """
        return cls(api_group, resource_type)

    @property
    def api_group(self) -> str:
        """The API group."""
        return self.__api_group

    @property
    def resource_type(self) -> str:
        """The plural in the API's paths."""
        return self.__resource_type

    @property
    def resource_name(self) -> str | None:
        """`None`, since this is no single object."""
        return None

    def as_api_resource(self) -> IApiResource | None:
        """Return this type."""
        return self

    def as_non_api_resource(self) -> str | None:
        """Return `None`, since a type is no plain URL."""
        return None


@checked
class NonApiResource(Guarded):
    """A URL of the API server that is no object. Only a ClusterRole can grant one. Make one with `of`.

    Args:
        url: The URL's path.
    """

    def __init__(self, url: str) -> None:
        self.__url = url

    @classmethod
    def of(cls, url: str) -> NonApiResource:
        """Name a URL.

        Args:
            url: Its path, such as `/metrics`. It may end in `*`.
        """
        return cls(url)

    def as_api_resource(self) -> IApiResource | None:
        """Return `None`, since this is no resource."""
        return None

    def as_non_api_resource(self) -> str | None:
        """Return the URL's path."""
        return self.__url
