"""One Kubernetes object."""

from __future__ import annotations

from collections.abc import Callable, Mapping
from typing import TYPE_CHECKING, Any, Protocol

from k8scdk.api.assignment import check_assignment
from k8scdk.api.metadata import ApiObjectMetadata, ApiObjectMetadataDefinition, MetadataOfObject
from k8scdk.base.data import FieldPath, dig, type_name
from k8scdk.base.identity import split_api_version
from k8scdk.base.name_rules import name_problem
from k8scdk.base.places import caller
from k8scdk.base.values.capture import Capture
from k8scdk.base.values.lazy import Lazy, Value
from k8scdk.base.values.struct import Struct, wire
from k8scdk.errors import K8sCdkError, Place
from k8scdk.kube.schema.kinds import Kind
from k8scdk.synth.constructs.construct import Construct, made_at
from k8scdk.synth.constructs.node import set_site
from k8scdk.synth.constructs.protocols import IConstruct, IDependable
from k8scdk.synth.records import ChartRecord, ObjectRecord, attach, enclosing_chart
from k8scdk.synth.render.coercion_rules import rules_for
from k8scdk.synth.render.json_patch import JsonPatch, check_operations
from k8scdk.synth.render.metadata import MetadataDraft
from k8scdk.synth.render.packing import pack_read
from k8scdk.synth.render.patches import Patch
from k8scdk.synth.render.pipeline import with_sorted_keys
from k8scdk.synth.run import running

if TYPE_CHECKING:
    from attrs import AttrsInstance

    from k8scdk.api.chart import Chart


class GroupVersionKind(Struct):
    """The `apiVersion` and `kind` of an object.

    Args:
        api_version: The group and version, such as `apps/v1`.
        kind: The kind, such as `Deployment`.
    """

    api_version: str = wire("apiVersion")
    kind: str = wire("kind")


class ApiObjectProps(Struct):
    """The keyword arguments of `ApiObject`, as a struct. They mean the same and have the same defaults."""

    api_version: str = wire("apiVersion")
    kind: str = wire("kind")
    metadata: ApiObjectMetadata | Mapping[str, Any] | None = wire("metadata", default=None)


class KindSource(Protocol):
    """Anything that can look up the schema of a kind."""

    def find(self, api_version: str, kind: str) -> Kind | None: ...


class ApiObject(Construct):
    """An object of any kind, written as given. It is also the base of every generated class.

    Args:
        scope: A chart, or a construct inside one.
        id: Its name there, which must differ from its siblings'. Generated names are made from the ids.
        api_version: The group and version, such as `apps/v1`.
        kind: The kind, such as `Deployment`.
        metadata: A struct or a dict. By default the object gets a generated name, and its chart's namespace and labels.
        **fields: The other top-level fields, such as `spec`.
    """

    # Users' subclasses add private attributes of their own, so ours are mangled or carry a prefix.
    def __init__(
        self,
        scope: Construct,
        id: str,
        *,
        api_version: str,
        kind: str,
        metadata: Value[ApiObjectMetadata | Mapping[str, Any] | AttrsInstance] | None = None,
        **fields: Any,
    ) -> None:
        if "apiVersion" in fields:
            raise K8sCdkError(f"{id!r} got both api_version and apiVersion; keep api_version", caller())
        capture = Capture()
        body = capture.value({**fields, "apiVersion": api_version, "kind": kind, "metadata": metadata})
        self._k8scdk_build(scope, id, body, capture)

    @staticmethod
    def from_manifest(scope: Construct, id: str, manifest: Mapping[str, Any]) -> ApiObject:
        """Make an object from a whole manifest, whose nulls and empty maps are all kept.

        Args:
            scope: A chart, or a construct inside one.
            id: Its name there, which must differ from its siblings'. Generated names are made from the ids.
            manifest: The whole object, under wire names.
        """
        return ManifestObject(scope, id, manifest)

    def _k8scdk_build(
        self,
        scope: Construct,
        id: str,
        body: dict[str, Any],
        capture: Capture,
        *,
        class_schemas: KindSource | None = None,
        verbatim: bool = False,
        locate: Callable[[FieldPath], Place] | None = None,
    ) -> None:
        """Join the tree with these fields. Every kind of object ends its `__init__` with this call.

        Args:
            scope: The construct that holds the object.
            id: The object's id there.
            body: The captured top-level fields.
            capture: What captured them.
            class_schemas: Where a generated class has its schema. Other objects use the app's schemas.
            verbatim: Keep the keys, nulls and empty maps exactly, as for a manifest.
            locate: Finds a field's line, if the fields come from a file.
        """
        place = locate(()) if locate else None
        chart = _chart_for(scope, id, body, place)
        Construct.__init__(self, scope, id)
        assert chart is not None  # The line above has refused a scope that is no construct.
        if place:
            set_site(self.node, place)
        chart.app.status.note_change(self.node.path, "made")
        typed = class_schemas is not None
        kind = (class_schemas or chart.app.schemas).find(body["apiVersion"], body["kind"])
        if kind and not typed and not verbatim:
            body = rules_for(kind.schema).respelled(body)
        metadata = MetadataDraft(self, body.pop("metadata", None), deferred=capture.deferred, verbatim=verbatim)
        override = None if type(self).to_json is ApiObject.to_json else self.__overridden_json
        self.__record = ObjectRecord(self, chart, body, metadata, kind, typed, locate, override)
        attach(self.__record)
        # A generated class without a schema is a List or a Status, which has no name, namespace or labels.
        if kind or not typed:
            name = self.__generated_name() if metadata.needs_name else None
            is_cluster_scoped = kind and kind.facts.namespaced is False
            metadata.fill_in(name, None if is_cluster_scoped else self.chart.namespace, self.chart.labels)

    def __overridden_json(self) -> Any:
        manifest = self.__record.chart.app.status.call_override(self.to_json)
        if manifest is None:
            advice = "return the manifest, or leave the object out with node.try_remove_child"
            problem = f"{type(self).__name__}.to_json() returned nothing"
            raise K8sCdkError(f"{self.__record.title}\n  {problem}; {advice}", made_at(self))
        return manifest

    if not TYPE_CHECKING:  # Type checkers would take `__setattr__` to allow any attribute.

        def __setattr__(self, name, value):
            if name[0] != "_" and name != "node":
                check_assignment(self, name, value)
            object.__setattr__(self, name, value)

    def __generated_name(self) -> str:
        name = self.chart.generate_object_name(self)
        if isinstance(name, str) and (problem := name_problem(split_api_version(self.api_version)[0], self.kind, name)):

            def check_renamed(manifest: dict[str, Any]) -> None:
                if dig(manifest, "metadata", "name") == name:
                    refusal = f"metadata.name: the server would refuse the generated name {name!r}: it {problem}"
                    raise K8sCdkError(f"{refusal}; change the ids in its path, or give it a name")

            self.add_final_check(check_renamed)
        return name

    @classmethod
    def is_api_object(cls, o: Any) -> bool:
        """Tell whether `o` is an object.

        Args:
            o: Any value.
        """
        return isinstance(o, ApiObject)

    @classmethod
    def of(cls, c: IConstruct) -> ApiObject:
        """Return `c` if it is an object, or else the object that its default children lead to.

        Args:
            c: An object, or a construct that wraps one.
        """
        found: IConstruct | None = c
        while not isinstance(found, ApiObject):
            if found is None:
                message = f"{c.node.path} is no object and holds no default one; give that child the id 'Default'"
                raise K8sCdkError(message, caller())
            found = found.node.default_child
        return found

    @property
    def api_version(self) -> str:
        """The group and version, such as `apps/v1`."""
        return self.__record.body["apiVersion"]  # type: ignore[no-any-return]

    @property
    def api_group(self) -> str:
        """The group, which is `core` for `v1`."""
        return split_api_version(self.api_version)[0] or "core"

    @property
    def kind(self) -> str:
        """The kind, such as `Deployment`."""
        return self.__record.body["kind"]  # type: ignore[no-any-return]

    @property
    def name(self) -> str:
        """The given or generated name, before patches. It is lazy if it was given so, and empty with `generateName`."""
        name = self.__record.metadata.get("name")
        return "" if name is None else name

    @property
    def chart(self) -> Chart:
        """The nearest chart."""
        return self.__record.chart.construct  # type: ignore[return-value]

    @property
    def metadata(self) -> ApiObjectMetadataDefinition:
        """The metadata, to read or edit."""
        return MetadataOfObject(self.__record)

    def add_dependency(self, *dependencies: IDependable) -> None:
        """Have these written first.

        Args:
            *dependencies: Objects, other constructs, or groups of them.
        """
        self.node.add_dependency(*dependencies)

    def add_json_patch(self, *ops: JsonPatch, allow_off_schema: bool = False) -> None:
        """Apply JSON Patch operations to the finished manifest, after the patches added so far.

        Args:
            *ops: The operations, in order.
            allow_off_schema: Let the patch depart from the schema, with no warning and no error in strict mode. Off by
                default.
        """
        check_operations(ops)
        self.__add([Patch(op, allow_off_schema) for op in ops])

    def add_merge_patch(
        self, patch: Mapping[str, Any] | Lazy[Mapping[str, Any]], *, allow_off_schema: bool = False
    ) -> None:
        """Apply a strategic merge patch, in wire names, after the patches added so far.

        Args:
            patch: The fields to merge in, or a `Lazy` that gives them.
            allow_off_schema: Let the patch depart from the schema, with no warning and no error in strict mode. Off by
                default.
        """
        self.__add([Patch.merge(patch, allow_off_schema)])

    def add_final_check(self, check: Callable[[dict[str, Any]], object]) -> None:
        """Have a function judge the manifest that is written, after every patch and rule, final ones included.

        Args:
            check: Gets a copy of the manifest, and raises a `K8sCdkError` to refuse it.
        """
        app = self.__record.chart.app
        app.status.note_change(self.node.path, "given a check")
        app.final_checks.setdefault(self.node, []).append(check)

    def __add(self, patches: list[Patch]) -> None:
        self.__record.chart.app.status.note_change(self.node.path, "patched")
        self.__record.patches = self.__record.patches or []
        self.__record.patches += patches

    def to_json(self) -> Any:
        """Return the manifest, with its patches. A subclass may override this to change what is written."""
        with running(self.node) as run:
            return with_sorted_keys(run.render(self.__record))


class ManifestObject(ApiObject):
    """An object that keeps exactly what a manifest holds. `locate` gives the line of a field in its file."""

    def __init__(
        self, scope: Construct, id: str, manifest: Mapping[str, Any], locate: Callable[[FieldPath], Place] | None = None
    ) -> None:
        if not isinstance(manifest, Mapping):
            raise K8sCdkError(f"the manifest of {id!r} must be a dict, not {type_name(manifest)}", caller())
        capture = Capture()
        # What was read from a file is plain data that no user holds, so only the part that is edited needs a copy.
        body = {**manifest, "metadata": capture.value(manifest.get("metadata"))} if locate else capture.value(manifest)
        self._k8scdk_build(scope, id, body, capture, verbatim=True, locate=locate)
        if locate and "spec" in body:
            body["spec"] = pack_read(body["spec"])


def _chart_for(scope: Construct, id: str, body: dict[str, Any], place: Place | None) -> ChartRecord | None:
    """Return a new object's chart. Raise before the object joins the tree, if it cannot be made."""
    api_version, kind = body.get("apiVersion"), body.get("kind")
    if not (type(api_version) is str and type(kind) is str and api_version and kind) or api_version.count("/") > 1:
        message = f"{id!r} needs a kind and an apiVersion, as strings such as 'Deployment' and 'apps/v1'"
        raise K8sCdkError(message, place or caller())
    chart = enclosing_chart(scope) if hasattr(scope, "node") else None
    if chart is None and (scope is None or hasattr(scope, "node")):
        raise K8sCdkError(f"the {kind} {id!r} is in no chart; pass a Chart, or a construct inside one", caller())
    return chart
