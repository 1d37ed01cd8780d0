"""The address of an admission or conversion webhook. Each check returns what is wrong, or `None`."""

from __future__ import annotations

from k8scdk.base.name_rules import dns_subdomain_problem
from k8scdk.kube.validation.golang import parse_url


def url_problem(text: str) -> str | None:
    """Check `clientConfig.url`. Never quote it: one that is refused for its user part holds a password."""
    url = parse_url(text)
    if url and url.scheme == "https" and url.host and not (url.user or url.query or url.fragment):
        return None
    return "must be an https URL with a host, and no user, query or fragment"


def service_path_problem(path: str) -> str | None:
    """Check `clientConfig.service.path`."""
    parts = path[1:].removesuffix("/").split("/")
    if path in ("", "/") or (path.startswith("/") and not any(map(dns_subdomain_problem, parts))):
        return None
    return "must be lowercase DNS names, each after a '/'"
