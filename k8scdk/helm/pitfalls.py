"""What is wrong with a release, and what may be. Each message names the argument that settles it."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from contextlib import suppress

import attrs

from k8scdk.base.data import Manifest
from k8scdk.base.identity import object_id
from k8scdk.base.system.fetch import is_url, shown
from k8scdk.errors import K8sCdkError, some_of
from k8scdk.helm.capabilities import mentioned_apis
from k8scdk.helm.changes import differences
from k8scdk.helm.flags import Flag, last_value
from k8scdk.helm.release import RenderedRelease, rendered
from k8scdk.helm.value_keys import misspelt_keys

IGNORABLE = ("changes", "later-crds", "repeats", "values")
"""The checks that `ignore` takes."""
_PROBE_NAMESPACE = "k8scdk-probe"


def release_errors(run: RenderedRelease) -> Iterator[str]:
    """Yield each way in which the output would lack something that the user or the chart wrote."""
    yield from _unused_version(run)
    if run.release.values and "values" not in run.release.ignore:
        yield from _misspelt_values(run)
    if run.differing_repeats and "repeats" not in run.release.ignore:
        yield (
            f"the chart has differing copies of {_names(run.differing_repeats)}; turn one off in values, or pass"
            " ignore=['repeats'] to write the last in install order"
        )


def release_warnings(run: RenderedRelease) -> Iterator[str]:
    """Yield what is doubtful about a release."""
    yield from _unchosen_namespace(run)
    if run.is_blind:
        yield (
            "the chart's `lookup` finds nothing this time, since helm cannot render it against a cluster that lacks"
            " one of its CRDs; live Secrets keep their values"
        )
    # In a cluster, what is made up beside a Secret is kept with it.
    is_kept = run.release.cluster and any(change.is_secret for change in run.changes)
    fields = [change.description for change in run.changes if not change.is_secret]
    if fields and not (is_kept or "changes" in run.release.ignore):
        yield (
            f"the chart's output changes on every run, so each apply would change {some_of(fields, 20)};"
            " give the chart fixed values, or pass ignore=['changes']"
        )


def later_crd_errors(run: RenderedRelease, app_apis: frozenset[str]) -> Iterator[str]:
    """Say if the chart renders otherwise with the APIs of the whole app than with those that it was told of."""
    if not (asked := mentioned_apis(run.chart_files, app_apis - run.apis)):
        return
    with rendered(attrs.evolve(run.release, app_apis=app_apis, ignore=())) as informed:
        unsteady = {change.description for change in informed.changes}
    pairs = ((informed.manifests, run.manifests), (run.manifests, informed.manifests))
    if found := [one.description for pair in pairs for one in differences(*pair) if one.description not in unsteady]:
        yield (
            f"the chart asks whether the cluster has {some_of(asked)}, whose CRDs the app makes after this release,"
            f" and the answer changes {some_of(dict.fromkeys(found))}; make those CRDs first, or pass"
            " ignore=['later-crds'] to render without them"
        )


def _unused_version(run: RenderedRelease) -> Iterator[str]:
    chart, wanted = shown(run.release.chart), last_value(run.release.flags, "--version")
    if wanted and (run.release.is_local or is_url(chart)) and run.chart_files:
        actual = str(run.chart_files.about.get("version"))
        if actual.removeprefix("v") != wanted.removeprefix("v"):
            yield f"version={wanted!r} chooses nothing, since {chart} is one chart, at {actual}; remove it"


def _misspelt_values(run: RenderedRelease) -> Iterator[str]:
    with suppress(K8sCdkError):  # helm has accepted the chart, so a file that we cannot read is no error.
        if run.chart_files and (lines := list(misspelt_keys(run.release.values, run.chart_files))):
            problem = "values has keys that the chart does not; correct them, or pass ignore=['values']"
            yield "\n  ".join([problem, *lines])


def _unchosen_namespace(run: RenderedRelease) -> Iterator[str]:
    """Warn if the templates write `.Release.Namespace`, which nobody chose, and `default` may be the wrong one."""
    release = run.release
    if release.namespace or b"default" not in run.output:
        return
    # helm by itself takes this namespace, as cdk8s lets it, so an app may rely on that.
    if (found := release.helm.context_namespace()) not in (None, "default"):
        problem = f"not {found!r} from the kube context or HELM_NAMESPACE"
    elif release.fill_namespace and (bare := list(filter(run.lacks_namespace, run.installed))):
        problem = f"but {_names(bare)} will go wherever the output is applied"
    else:
        return
    with suppress(K8sCdkError):  # A chart that fails in another namespace depends on it.
        if _PROBE_NAMESPACE.encode() not in run.run_again(Flag("--namespace", _PROBE_NAMESPACE)):
            return
    yield f"the chart writes the release's namespace as 'default', {problem}; pass namespace={found or 'default'!r}"


def _names(manifests: Sequence[Manifest]) -> str:
    return some_of(f"{identity.kind} {identity.name}" for identity in map(object_id, manifests))
