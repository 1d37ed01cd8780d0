"""What a Helm chart says about itself: its name, its subcharts and the schema of its values."""

from __future__ import annotations

import re
import tempfile
from pathlib import Path

import attrs

from k8scdk.base.data import Json
from k8scdk.base.system.fetch import is_url, shown, without_credentials
from k8scdk.errors import K8sCdkError, Place, warn
from k8scdk.helm.chart_files import ABOUT, ChartFiles, read_chart_files
from k8scdk.helm.flags import Flag
from k8scdk.helm.program import HelmProgram

_WITH_DIGEST = re.compile(r"oci://.*@sha\d+:[^/]*")


@attrs.frozen(kw_only=True)
class ChartSource:
    """`chart`, `repo` and `version` are the arguments that `Helm` needs for it."""

    name: str
    chart: str
    repo: str | None
    version: str | None
    values_schema: Json
    dependencies: tuple[str, ...]


def read_chart(location: str, base: Path) -> ChartSource:
    """Read a chart's folder or archive, or pull `REPO_URL/NAME@VERSION`, `oci://...@VERSION` or `REPO/NAME@VERSION`.

    An `oci://` reference may end in a digest in place of a version.
    """
    if not location:
        raise K8sCdkError("write a chart as helm:./FOLDER, helm:REPO_URL/NAME@VERSION or helm:oci://ADDRESS@VERSION")
    if location.startswith((".", "/")) or ("://" not in location and (base / location).exists()):
        path = str(base / location)
        return _described(read_chart_files(path, path), chart=location, repo=None, version=None)
    if without_credentials(location) != location:
        warn(f"the bindings for {shown(location)} leave out its credentials; pass them to Helm in helm_flags")
    if _WITH_DIGEST.fullmatch(location):
        # With a version as well, helm would refuse the digest once that tag has moved.
        return _described(_pulled(location, None, ""), chart=shown(location), repo=None, version=None)
    parent, slash, last = location.rpartition("/")
    name, _, version = last.partition("@")
    in_repo = is_url(parent) and not name.endswith(".tgz")
    chart, repo = (name, parent) if in_repo else (parent + slash + name, None)
    files = _pulled(chart, repo, version)
    pinned = version or str(files.about.get("version", ""))
    return _described(files, chart=shown(chart), repo=repo and shown(repo), version=pinned)


def _pulled(chart: str, repo: str | None, version: str) -> ChartFiles:
    flags = [Flag(name, value) for name, value in (("--repo", repo), ("--version", version)) if value]
    with tempfile.TemporaryDirectory() as folder:
        return read_chart_files(HelmProgram().pull(chart, flags, folder), shown(chart))


def _described(files: ChartFiles, *, chart: str, repo: str | None, version: str | None) -> ChartSource:
    name = files.about.get("name")
    if not isinstance(name, str) or not name:
        raise K8sCdkError("the chart has no name; add one", Place(f"{files.where}/{ABOUT}"))
    return ChartSource(
        name=name,
        chart=chart,
        repo=repo,
        version=version,
        values_schema=files.settings("values.schema.json"),
        dependencies=tuple(files.dependencies),
    )
