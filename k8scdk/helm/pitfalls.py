"""The warnings about a release. Each names the argument that gives a better result, or that leaves it out."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from contextlib import suppress
from functools import cache

import attrs

from k8scdk.base.data import Manifest
from k8scdk.base.identity import object_id
from k8scdk.base.system.fetch import is_url, shown
from k8scdk.errors import K8sCdkError, some_of
from k8scdk.helm.changes import changing_fields, clock_pattern, paired
from k8scdk.helm.flags import Flag, last_value
from k8scdk.helm.installation import hook_events, is_other_hook
from k8scdk.helm.release import RenderedRelease
from k8scdk.helm.value_keys import misspelt_keys

IGNORABLE = ("changes", "repeats", "values")
"""The warnings that `ignore` takes. Each of the others has an argument of its own."""
_PROBE_NAMESPACE = "k8scdk-probe"


def release_warnings(run: RenderedRelease) -> Iterator[str]:
    """Yield each warning that the release's choices leave on."""
    release = run.release
    yield from _unused_arguments(run)
    if release.values and "values" not in release.ignore:
        yield from _misspelt_values(run)
    if release.install_hooks_only is None:
        yield from _other_hooks(run)
    if release.fill_namespace is None:
        yield from _namespaces(run)
    if run.differing_repeats and "repeats" not in release.ignore:
        yield (
            f"the chart has differing copies of {_names(run.differing_repeats)}, and only the last in install order"
            " is written; pass ignore=['repeats'] if that is intended"
        )
    if not release.crds_decided or "changes" not in release.ignore:
        yield from _second_run(run)


def _unused_arguments(run: RenderedRelease) -> Iterator[str]:
    chart, is_local = shown(run.release.chart), run.release.is_local
    repo, wanted = (last_value(run.release.flags, name) for name in ("--repo", "--version"))
    if repo and is_local:
        yield (
            f"{chart} is also a local chart, which helm 3 takes in place of the one in repo and helm 4 does not;"
            " remove repo=, or rename the folder"
        )
    elif wanted and not repo and (is_local or is_url(chart)) and run.chart_files:
        actual = str(run.chart_files.about.get("version"))
        if actual.removeprefix("v") != wanted.removeprefix("v"):
            yield f"version={wanted!r} chooses nothing, since {chart} is one chart, at {actual}; remove it"


def _misspelt_values(run: RenderedRelease) -> Iterator[str]:
    with suppress(K8sCdkError):  # helm has accepted the chart, so a file that we cannot read is no error.
        if run.chart_files and (lines := list(misspelt_keys(run.release.values, run.chart_files))):
            problem = "values has keys that the chart does not; correct them, or pass ignore=['values']"
            yield "\n  ".join([problem, *lines])


def _other_hooks(run: RenderedRelease) -> Iterator[str]:
    if hooks := [f"{_names([one])} ({', '.join(hook_events(one))})" for one in run.manifests if is_other_hook(one)]:
        problem = (
            "`helm install` would not create these hooks, but applying the output does;"
            " pass install_hooks_only=True to leave them out, or False to keep them"
        )
        yield "\n  ".join([problem, *hooks])


def _namespaces(run: RenderedRelease) -> Iterator[str]:
    release = run.release
    own, outer = release.namespace, release.outer_namespace
    may_use_default = not release.given_namespace and b"default" in run.output

    @cache
    def uses_default() -> bool:
        """Tell whether the templates write `.Release.Namespace`, though none was given."""
        with suppress(K8sCdkError):
            return may_use_default and _PROBE_NAMESPACE.encode() in run.run_again(Flag("--namespace", _PROBE_NAMESPACE))
        return True  # A chart that fails in another namespace depends on it.

    target = attrs.evolve(release, fill_namespace=True).namespace
    advice = f"pass fill_namespace=True to do as `helm install -n {target}` does, or False to keep this"
    bare = [] if own == outer else list(filter(run.lacks_namespace, run.manifests))
    if bare and (release.given_namespace or uses_default()):
        where = f"the Chart's namespace {outer!r}" if outer else "none, so whoever applies the output chooses one"
        yield f"the release is split: its namespace is {own!r}, but {_names(bare)} will have {where}; {advice}"
    elif outer not in (None, own) and uses_default():
        yield f"the release's namespace is {own!r}, not the Chart's {outer!r}; {advice}"
    # helm by itself takes this namespace, as cdk8s lets it, so an app may rely on that.
    if may_use_default and (found := release.helm.context_namespace()) not in (None, own) and uses_default():
        yield (
            f"the release's namespace is 'default', since {found!r} from the kube context or HELM_NAMESPACE"
            f" is not used; pass namespace={found!r} or namespace='default'"
        )


def _second_run(run: RenderedRelease) -> Iterator[str]:
    """Render again, with crds/: what is new was left out, and what differs changes on every run."""
    release = run.release
    try:
        again = run.manifests_in(run.run_again(*([] if release.crds_decided else [Flag("--include-crds")])))
    except K8sCdkError as error:
        yield (
            "cannot tell whether CRDs are left out or the output changes on every run; to skip that check, pass"
            f" include_crds and ignore=['changes']\n  {error}"
        )
        return
    counterparts, left_out = paired(run.manifests, again)
    if left_out and not release.crds_decided:
        yield (
            f"the chart's crds/ folder is left out, with {_names(left_out)};"
            " pass include_crds=True, or False if that is intended"
        )
    clock = clock_pattern(run.started, run.ended)
    is_steady = again is run.manifests and not clock.search(run.output.decode(errors="replace"))
    if "changes" in release.ignore or is_steady:
        return
    pairs = zip(run.manifests, counterparts, strict=True)
    if fields := [field for one, other in pairs for field in changing_fields(one, other, clock)]:
        yield (
            f"the chart's output changes on every run, so each apply would change {some_of(fields, 20)};"
            " give the chart fixed values or an existing Secret, or pass ignore=['changes']"
        )


def _names(manifests: Sequence[Manifest]) -> str:
    return some_of(f"{identity.kind} {identity.name}" for identity in map(object_id, manifests))
