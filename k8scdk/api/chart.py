"""A group of objects that are written together."""

from __future__ import annotations

import re
import sys
from collections.abc import Iterable, Mapping
from typing import TYPE_CHECKING, Any, TypeVar

from k8scdk.api.api_object import ApiObject
from k8scdk.base.identity import split_api_version
from k8scdk.base.name_rules import name_problem
from k8scdk.base.places import caller, is_ours
from k8scdk.base.values.capture import capture
from k8scdk.base.values.copies import check_copies, lent
from k8scdk.base.values.lazy import Value
from k8scdk.base.values.struct import Struct, wire
from k8scdk.base.values.switches import check_switches
from k8scdk.errors import K8sCdkError
from k8scdk.synth.app_state import app_state_of
from k8scdk.synth.collect import check_overlays, check_validations, render_chart
from k8scdk.synth.constructs.construct import Construct, made_at
from k8scdk.synth.constructs.names import Names
from k8scdk.synth.constructs.protocols import IConstruct, IDependable
from k8scdk.synth.records import ChartRecord, attach, enclosing_chart
from k8scdk.synth.render.pipeline import with_sorted_keys
from k8scdk.synth.run import is_running, running

T = TypeVar("T")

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
        check_switches(disable_resource_name_hashes=disable_resource_name_hashes, strict=strict)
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
                problem = f"{self.node.path}: setting {name!r} would have no effect"
                raise K8sCdkError(f"{problem}; pass it to Chart(...)", caller())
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
        return Chart.lend_copy(dict(self.__labels), "chart.labels", "pass the labels to Chart(labels=...)")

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
        name = Names.to_dns_label(api_object, include_hash=self.__hashes, max_len=length)
        # cdk8s keeps `_` and `.`. Where the server refuses that name, no live object can have it.
        if "_" in name or "." in name:
            group = split_api_version(api_object.api_version)[0]
            if name_problem(group, api_object.kind, name):
                return re.sub("[_.]", "-", name).strip("-")
        return name

    def note_change(self, construct: IConstruct) -> None:
        """Say that a construct has changed what its lazy values will produce. After the last synth, that is a fault.

        It is for libraries of constructs that build their manifests lazily, as `k8scdk.plus` does.

        Args:
            construct: The construct that has changed.
        """
        self.__record.app.status.note_change(construct.node.path, "changed")

    @staticmethod
    def lend_copy(copy: T, getter: str, advice: str) -> T:
        """Return the list or dict that a getter has copied. If the getter's caller edits it, synth fails at that line.

        It is for libraries of constructs, as `note_change` is. Call it in the getter itself.

        Args:
            copy: The list or dict.
            getter: What the message calls it, such as `container.args`.
            advice: How to make the change instead.
        """
        return copy if is_ours(sys._getframe(2).f_code) else lent(copy, getter, advice)

    def add_dependency(self, *dependencies: IDependable) -> None:
        """Have the charts of these constructs written first.

        Args:
            *dependencies: Charts, other constructs, or groups of them.
        """
        self.node.add_dependency(*dependencies)

    def to_json(self) -> list[Any]:
        """Return the manifests of this chart's objects, dependencies first."""
        if not is_running():
            check_copies()
        check_validations([*self.node.scopes[:-1], *self.node.find_all()])
        with running(self.node) as run:
            manifests = [with_sorted_keys(one.manifest) for one in render_chart(self.__record, run)]
            check_overlays(run, within=self.__record)
            return manifests
