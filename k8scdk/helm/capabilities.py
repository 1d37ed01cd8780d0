"""What a chart's templates are told of the cluster, in `.Capabilities`."""

from __future__ import annotations

import re
from collections.abc import Iterable, Iterator, Sequence
from contextlib import suppress

from k8scdk.base.data import Manifest, dig
from k8scdk.errors import K8sCdkError
from k8scdk.helm.chart_files import ChartFiles
from k8scdk.helm.flags import Flag, last_value
from k8scdk.kube.schema.by_version import served_apis
from k8scdk.kube.schema.versions import DEFAULT_VERSION


def version_flags(kube_version: str | None, passed: Sequence[Flag]) -> list[Flag]:
    """Return the flags for a version of Kubernetes and the APIs that it serves. A `--kube-version` in `passed` wins."""
    if own := last_value(passed, "--kube-version"):
        with suppress(K8sCdkError):  # We have no list of the APIs of a version that we do not know.
            return api_flags(_api_names(served_apis(own)))
        return []
    # A server always reports a patch number.
    full = re.sub(r"^v?(\d+\.\d+)(?![\d.])", r"\1.0", (kube_version or str(DEFAULT_VERSION)).strip())
    return [Flag("--kube-version", full), *api_flags(_api_names(served_apis(kube_version)))]


def api_flags(apis: Iterable[str]) -> list[Flag]:
    """Return the flag that adds some names to `.Capabilities.APIVersions`, if there are any."""
    return [Flag("--api-versions", names)] if (names := ",".join(sorted(apis))) else []


def crd_apis(crds: Iterable[Manifest]) -> set[str]:
    """Return the names that some CRDs add to a cluster's APIs, such as `example.com/v1` and `example.com/v1/Kite`."""
    return _api_names(kind for crd in crds for kind in _served_kinds(crd))


def asks_for_apis(chart: ChartFiles | None) -> bool:
    """Tell whether a chart may read `.Capabilities.APIVersions`. One that we cannot read may."""
    return mentions(chart, b"APIVersions")


def mentions(chart: ChartFiles | None, *words: bytes) -> bool:
    """Tell whether a chart's files may hold any of some words. Those that we cannot read may."""
    return chart is None or any(word in text for text in _texts(chart) for word in words)


def mentioned_apis(chart: ChartFiles | None, apis: Iterable[str]) -> list[str]:
    """Return the versions of those APIs whose groups a chart's files name."""
    versions = sorted({"/".join(api.split("/")[:2]) for api in apis})
    if chart is None:
        return versions
    return [api for api in versions if any(api.partition("/")[0].encode() in text for text in _texts(chart))]


def _texts(chart: ChartFiles) -> Iterator[bytes]:
    yield from (text for path, text in chart.files.items() if not path.startswith("charts/"))
    with suppress(K8sCdkError):  # helm has the last word on a chart.
        for subchart in chart.subcharts.values():
            yield from _texts(subchart)


def _served_kinds(crd: Manifest) -> Iterator[tuple[str, str]]:
    group, kind, versions = dig(crd, "spec", "group"), dig(crd, "spec", "names", "kind"), dig(crd, "spec", "versions")
    for version in versions if isinstance(versions, list) else ():
        name = dig(version, "name")
        if dig(version, "served") is not False and all(isinstance(part, str) for part in (group, name, kind)):
            yield f"{group}/{name}", kind


def _api_names(kinds: Iterable[tuple[str, str]]) -> set[str]:
    return {name for api_version, kind in kinds for name in (api_version, f"{api_version}/{kind}")}
