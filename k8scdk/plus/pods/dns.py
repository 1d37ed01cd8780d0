"""A pod's own name, and how it looks up others."""

from __future__ import annotations

from collections.abc import Sequence
from typing import Literal, TypeAlias

from k8scdk import k8s
from k8scdk.bindings import Fields
from k8scdk.errors import K8sCdkError
from k8scdk.plus.core.arguments import checked, takes
from k8scdk.plus.core.members import Guarded, Setting, changed
from k8scdk.plus.core.props import Choice, Props

_MOST_NAMESERVERS, _MOST_SEARCHES = 3, 32


class DnsPolicy(Choice):
    """Where a pod's DNS settings start from. `DEFAULT` means the node's, and is not the default."""

    CLUSTER_FIRST = "ClusterFirst"
    CLUSTER_FIRST_WITH_HOST_NET = "ClusterFirstWithHostNet"
    DEFAULT = "Default"
    NONE = "None"


DnsPolicyLike: TypeAlias = DnsPolicy | Literal["ClusterFirst", "ClusterFirstWithHostNet", "Default", "None"]


class DnsOption(Props):
    """An option in the pod's `resolv.conf`.

    Args:
        name: The option, such as `ndots`.
        value: Its value. By default, none.
    """

    name: str
    value: str | None = None


class HostAlias(Props):
    """A line of the pod's `/etc/hosts`.

    Args:
        hostnames: The names.
        ip: Their address.
    """

    hostnames: Sequence[str]
    ip: str


class PodDnsProps(Props):
    """A pod's DNS settings.

    Args:
        hostname: The pod's host name. By default, the pod's name.
        hostname_as_fqdn: Make the host name the fully qualified one. Defaults to False.
        nameservers: Up to three more servers, by address. By default, none.
        options: Options for the resolver. By default, none.
        policy: Where the settings start from. Defaults to `CLUSTER_FIRST`.
        searches: Up to 32 more domains in which to look up short names. By default, none.
        subdomain: The part between the host name and the namespace in the full name. By default, none.
    """

    hostname: str | None = None
    hostname_as_fqdn: bool | None = None
    nameservers: Sequence[str] | None = None
    options: Sequence[DnsOption | Fields] | None = None
    policy: DnsPolicyLike | None = None
    searches: Sequence[str] | None = None
    subdomain: str | None = None


@checked
class PodDns(Guarded):
    """A pod's DNS settings with their defaults, as `pod.dns`."""

    hostname: Setting[str | None] = Setting(None)
    hostname_as_fqdn = Setting(False)
    policy = Setting(DnsPolicy.CLUSTER_FIRST)
    subdomain: Setting[str | None] = Setting(None)

    @takes(PodDnsProps)
    def __init__(self, props: PodDnsProps) -> None:
        self.__props = props
        self.__nameservers, self.__searches = list(props.nameservers or ()), list(props.searches or ())
        self.__options = DnsOption.each(props.options)

    @property
    def nameservers(self) -> list[str]:
        """A copy of the list of added servers."""
        return list(self.__nameservers)

    @property
    def searches(self) -> list[str]:
        """A copy of the list of added search domains."""
        return list(self.__searches)

    @property
    def options(self) -> list[DnsOption]:
        """A copy of the list of options."""
        return list(self.__options)

    def add_nameserver(self, *nameservers: str) -> None:
        """Add DNS servers.

        Args:
            *nameservers: Their addresses.
        """
        self.__nameservers += nameservers
        changed(self)

    def add_search(self, *searches: str) -> None:
        """Add domains in which to look up short names.

        Args:
            *searches: The domains.
        """
        self.__searches += searches
        changed(self)

    def add_option(self, *options: DnsOption | Fields) -> None:
        """Add options for the resolver.

        Args:
            *options: The options.
        """
        self.__options += DnsOption.each(options)
        changed(self)

    def to_k8s(self) -> k8s.PodDnsConfig | None:
        """Return the low-level servers, domains and options, if there are any."""
        if self.policy is DnsPolicy.NONE and not self.__nameservers:
            raise K8sCdkError("with DnsPolicy.NONE the pod has no DNS server; add one with dns.add_nameserver()")
        if len(self.__nameservers) > _MOST_NAMESERVERS or len(self.__searches) > _MOST_SEARCHES:
            limits = f"{_MOST_NAMESERVERS} DNS servers and {_MOST_SEARCHES} search domains"
            raise K8sCdkError(f"a pod takes at most {limits}; remove some")
        if not (self.__nameservers or self.__searches or self.__options):
            return None
        return k8s.PodDnsConfig(
            nameservers=self.__nameservers or None,
            searches=self.__searches or None,
            options=[k8s.PodDnsConfigOption(name=one.name, value=one.value) for one in self.__options] or None,
        )
