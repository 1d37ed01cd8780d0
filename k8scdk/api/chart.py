"""A group of objects that are written together."""

from __future__ import annotations

import sys
from collections.abc import Iterable, Mapping
from typing import TYPE_CHECKING, Any

from k8scdk.api.api_object import ApiObject
from k8scdk.base.places import caller, is_ours
from k8scdk.base.values.capture import capture
from k8scdk.base.values.lazy import Value
from k8scdk.base.values.struct import Struct, wire
from k8scdk.errors import K8sCdkError, warn
from k8scdk.synth.app_state import app_state_of
from k8scdk.synth.collect import check_overlays, check_validations, render_chart
from k8scdk.synth.constructs.construct import Construct, made_at
from k8scdk.synth.constructs.names import Names
from k8scdk.synth.constructs.protocols import IConstruct, IDependable
from k8scdk.synth.records import ChartRecord, attach, enclosing_chart
from k8scdk.synth.render.pipeline import with_sorted_keys
from k8scdk.synth.run import running

# The server leaves room for the suffix that a CronJob gives its Jobs.
_CRON_JOB_NAME_LENGTH = 52


class ChartProps(Struct):
    """The keyword arguments of `Chart`, as a struct. They mean the same and have the same defaults."""

    disable_resource_name_hashes: bool | None = wire("disableResourceNameHashes", default=None)
    labels: Mapping[str, str] | None = wire("labels", default=None)
    namespace: str | None = wire("namespace", default=None)
    strict: bool | None = wire("strict", default=None)


class Chart(Construct):
    """A group of objects that are written together, and that get their default names, namespace and labels from it.

    Args:
        scope: The app, or any construct in it.
        id: Its name there, which also names its file.
        disable_resource_name_hashes: Leave the hash out of generated names. Off by default.
        labels: Labels for every object, beneath its own. By default, none.
        namespace: The namespace of the objects that name none, unless they are cluster-scoped. By default, none.
        strict: Refuse patches that depart from the schema. By default, as in the chart or the app that holds it.
    """

    def __init__(
        self,
        scope: Construct,
        id: str,
        *,
        disable_resource_name_hashes: bool | None = None,
        labels: Mapping[str, Value[str]] | None = None,
        namespace: Value[str] | None = None,
        strict: bool | None = None,
    ) -> None:
        super().__init__(scope, id)
        if labels is not None and not isinstance(labels, Mapping):
            raise K8sCdkError(f"{self.node.path}: labels must be a dict, whose values may be lazy", caller())
        app = app_state_of(self.node)
        app.status.has_charts = True
        app.status.note_change(self.node.path, "made")
        if strict is None:
            strict = (enclosing_chart(scope) or app).strict
        override = None if type(self).to_json is Chart.to_json else self.__overridden_json
        self.__record = ChartRecord(self, app, strict, override)
        attach(self.__record)
        self.__hashes = not disable_resource_name_hashes
        self.__labels: dict[str, str] = capture(labels or {})
        self.__namespace: str | None = capture(namespace)

    if not TYPE_CHECKING:  # Type checkers would take `__setattr__` to allow any attribute.

        def __setattr__(self, name, value):
            if type(self) is Chart and name in ("strict", "disable_resource_name_hashes"):
                warn(f"{self.node.path}: setting {name!r} has no effect; pass it to Chart(...)", caller())
            super().__setattr__(name, value)

    def __overridden_json(self) -> list[Any]:
        manifests = self.__record.app.status.call_override(self.to_json)
        if not isinstance(manifests, Iterable) or isinstance(manifests, dict | str):
            problem = f"{type(self).__name__}.to_json() returned {'nothing' if manifests is None else 'no list'}"
            raise K8sCdkError(f"{self.node.path}: {problem}; return the list of manifests", made_at(self))
        return list(manifests)

    @classmethod
    def is_chart(cls, x: Any) -> bool:
        """Tell whether `x` is a chart.

        Args:
            x: Any value.
        """
        return isinstance(x, Chart)

    @classmethod
    def of(cls, c: IConstruct) -> Chart:
        """Return the nearest chart at or above a construct.

        Args:
            c: Any construct.
        """
        chart = enclosing_chart(c)
        if chart is None:
            raise K8sCdkError(f"{c.node.path or 'the app'} is in no chart; make it inside a Chart", caller())
        return chart.construct  # type: ignore[return-value]

    @property
    def namespace(self) -> str | None:
        """The namespace of objects that name none, unless their kind is cluster-scoped."""
        return self.__namespace

    @property
    def labels(self) -> Mapping[str, str]:
        """A copy of the labels that every object gets, beneath its own."""
        if is_ours(sys._getframe(1).f_code):
            return dict(self.__labels)
        advice = "pass the labels to Chart(labels=...), or edit dict(chart.labels) to make a set of your own"
        warning = f"{self.node.path}: chart.labels is a copy, so editing it gives no object a label; {advice}"
        return self.__record.app.status.lend_copy(self.__labels, warning)

    @property
    def api_objects(self) -> list[ApiObject]:
        """The objects that are direct children."""
        return [child for child in self.node.children if isinstance(child, ApiObject)]

    def generate_object_name(self, api_object: ApiObject) -> str:
        """Return the name for an object that was given none. Override it for another scheme.

        Args:
            api_object: The object, which already has its kind and its place in the tree.
        """
        length = _CRON_JOB_NAME_LENGTH if api_object.kind == "CronJob" else None
        return Names.to_dns_label(api_object, include_hash=self.__hashes, max_len=length)

    def note_change(self, construct: IConstruct) -> None:
        """Say that a construct has changed what its lazy values will produce. After the last synth, this warns.

        It is for libraries of constructs that build their manifests lazily, as `k8scdk.plus` does.

        Args:
            construct: The construct that has changed.
        """
        self.__record.app.status.note_change(construct.node.path, "changed")

    def add_dependency(self, *dependencies: IDependable) -> None:
        """Have the charts of these constructs written first.

        Args:
            *dependencies: Charts, other constructs, or groups of them.
        """
        self.node.add_dependency(*dependencies)

    def to_json(self) -> list[Any]:
        """Return the manifests of this chart's objects, dependencies first."""
        check_validations([*self.node.scopes[:-1], *self.node.find_all()])
        with running(self.node) as run:
            manifests = [with_sorted_keys(one.manifest) for one in render_chart(self.__record, run)]
            check_overlays(run, within=self.__record)
            return manifests
