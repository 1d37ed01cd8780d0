"""Ingresses."""

from __future__ import annotations

import unicodedata
from collections.abc import Sequence
from typing import Literal, TypeAlias

from k8scdk import Construct, Lazy, k8s
from k8scdk.bindings import Fields
from k8scdk.errors import K8sCdkError
from k8scdk.plus.config.env import ISecret
from k8scdk.plus.core.arguments import checked, construct_takes
from k8scdk.plus.core.members import at_this_line, changed
from k8scdk.plus.core.props import Choice, Props, written
from k8scdk.plus.core.resource import OBJECT_ID, ExtraFields, Resource, ResourceProps, error_in, metadata_of
from k8scdk.plus.network.backends import IngressBackend

_PUNCTUATION = " _-,;:!?.'\"()[]{}@*/\\&#%`^+<=>|~$"
"""In the order of Unicode's default collation, in which it all comes before digits and letters."""


class HttpIngressPathType(Choice):
    """How a rule's path is compared with a request's."""

    PREFIX = "Prefix"
    EXACT = "Exact"
    IMPLEMENTATION_SPECIFIC = "ImplementationSpecific"


HttpIngressPathTypeLike: TypeAlias = HttpIngressPathType | Literal["Prefix", "Exact", "ImplementationSpecific"]


class IngressRule(Props):
    """Where some requests go. With neither host nor path, it is the default backend.

    Args:
        backend: Where they go.
        host: The host that they ask for. It may begin with `*.`. By default, any.
        path: The path that they ask for. Defaults to `/`.
        path_type: How the path is compared. Defaults to `PREFIX`.
    """

    backend: IngressBackend
    host: str | None = None
    path: str | None = None
    path_type: HttpIngressPathTypeLike | None = None


class IngressTls(Props):
    """A certificate of an Ingress.

    Args:
        hosts: The hosts that it is for. By default, the controller decides.
        secret: The TLS Secret. By default, the controller's own certificate.
    """

    hosts: Sequence[str] | None = None
    secret: ISecret | None = None


class IngressProps(ResourceProps):
    """The keywords of `Ingress`. It needs a rule or a default backend by synth.

    Args:
        class_name: The IngressClass, which picks the controller. By default, the cluster's default.
        default_backend: Where requests go that match no rule. By default, the controller decides.
        rules: Where requests go, by host and path. By default, none.
        tls: Its certificates. By default, none.
    """

    class_name: str | None = None
    default_backend: IngressBackend | None = None
    rules: Sequence[IngressRule | Fields] | None = None
    tls: Sequence[IngressTls | Fields] | None = None


class ExposeServiceViaIngressOptions(Props):
    """The keywords of `Service.expose_via_ingress`.

    Args:
        class_name: The IngressClass of a new Ingress. By default, the cluster's default.
        host: The host that requests must ask for. By default, any.
        ingress: The Ingress that gets the rule. By default, a new one in the same namespace.
        path_type: How the path is compared. Defaults to `PREFIX`.
        port: The number or name of the Service's port. By default, its only one.
    """

    class_name: str | None = None
    host: str | None = None
    ingress: Ingress | None = None
    path_type: HttpIngressPathTypeLike | None = None
    port: int | str | None = None


@checked
class Ingress(Resource):
    """Sends HTTP requests from outside the cluster to Services, by host and path."""

    resource_type = "ingresses"
    extra_fields = ExtraFields(k8s.IngressSpec, "spec")

    @construct_takes(IngressProps)
    def __init__(self, scope: Construct, id: str, props: IngressProps) -> None:
        super().__init__(scope, id)
        self.__class_name, self.__default_backend = props.class_name, props.default_backend
        self.__tls = IngressTls.each(props.tls)
        self.__hosts: dict[str | None, dict[str, Lazy[k8s.HttpIngressPath]]] = {}
        k8s.KubeIngress(self, OBJECT_ID, metadata=metadata_of(props), spec=Lazy(self.__spec))
        self.add_rules(*props.rules or ())

    def add_default_backend(self, backend: IngressBackend) -> None:
        """Say where requests go that match no rule.

        Args:
            backend: Where they go.
        """
        if self.__default_backend:
            raise error_in(self, "it already has a default backend; give this one a host or a path")
        self.__default_backend = backend
        changed(self)

    def add_host_default_backend(self, host: str, backend: IngressBackend) -> None:
        """Say where the requests for a host go that match none of its other rules.

        Args:
            host: The host. It may begin with `*.`.
            backend: Where they go.
        """
        self.add_host_rule(host, "/", backend)

    def add_rule(self, path: str, backend: IngressBackend, path_type: HttpIngressPathTypeLike | None = None) -> None:
        """Say where the requests for a path go, on any host.

        Args:
            path: The path, which begins with `/`.
            backend: Where they go.
            path_type: How the path is compared. Defaults to `PREFIX`.
        """
        self.add_rules(IngressRule(path=path, backend=backend, path_type=path_type))

    def add_host_rule(
        self, host: str, path: str, backend: IngressBackend, path_type: HttpIngressPathTypeLike | None = None
    ) -> None:
        """Say where the requests for a host and a path go.

        Args:
            host: The host. It may begin with `*.`.
            path: The path, which begins with `/`.
            backend: Where they go.
            path_type: How the path is compared. Defaults to `PREFIX`.
        """
        if isinstance(host, str) and not host:
            raise error_in(self, "the host is empty; for any host, call add_rule()")
        self.add_rules(IngressRule(host=host, path=path, backend=backend, path_type=path_type))

    def add_rules(self, *rules: IngressRule | Fields) -> None:
        """Add rules.

        Args:
            *rules: The rules. No two may have the same host and path.
        """
        for rule in IngressRule.each(rules):
            host = None if isinstance(rule.host, str) and not rule.host else rule.host
            if host is None and not rule.path:
                self.add_default_backend(rule.backend)
                continue
            path = "/" if rule.path is None else rule.path
            if not isinstance(path, str) or path[:1] not in ("", "/"):
                raise error_in(self, f"a path is plain text that begins with '/', unlike {path!r}")
            if path in self.__hosts.setdefault(host, {}):
                raise error_in(self, f"it already has a rule for the path {path!r} on that host; keep one")
            path_type = written(rule.path_type or HttpIngressPathType.PREFIX)
            entry = k8s.HttpIngressPath(path=path, path_type=path_type, backend=rule.backend.to_k8s())
            self.__hosts[host][path] = at_this_line(entry)
            changed(self)

    def add_tls(self, tls: Sequence[IngressTls | Fields]) -> None:
        """Add certificates.

        Args:
            tls: The certificates, each with its hosts.
        """
        self.__tls += IngressTls.each(tls)
        changed(self)

    def __spec(self) -> k8s.IngressSpec:
        if not self.__hosts and not self.__default_backend:
            raise K8sCdkError("the Ingress leads nowhere; call add_rule() or add_default_backend()")
        certificates = [
            k8s.IngressTls(hosts=one.hosts, secret_name=one.secret.name if one.secret else None) for one in self.__tls
        ]
        return k8s.IngressSpec(
            ingress_class_name=self.__class_name,
            default_backend=self.__default_backend.to_k8s() if self.__default_backend else None,
            rules=[_host_rule(host, rules) for host, rules in self.__hosts.items()] or None,
            tls=certificates or None,
        )


def _host_rule(host: str | None, entries: dict[str, Lazy[k8s.HttpIngressPath]]) -> k8s.IngressRule:
    paths = [entries[path] for path in sorted(entries, key=_dictionary_order)]
    return k8s.IngressRule(host=host, http=k8s.HttpIngressRuleValue(paths=paths))


def _dictionary_order(path: str) -> tuple[object, ...]:
    """Sort as cdk8s-plus does: by letters first, then by accents, then lower case before upper."""
    text = unicodedata.normalize("NFD", path)
    letters = [one for one in text.lower() if not unicodedata.combining(one)]
    ranks = [_PUNCTUATION.index(one) - len(_PUNCTUATION) if one in _PUNCTUATION else ord(one) for one in letters]
    return ranks, text.lower(), text.swapcase()
