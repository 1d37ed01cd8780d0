"""The base of a user's own kinds."""

from __future__ import annotations

import re
import typing
from collections.abc import Mapping, Sequence
from types import NoneType
from typing import TYPE_CHECKING, Any, ClassVar, Generic, TypeVar

import attrs

from k8scdk.api.api_object import GroupVersionKind
from k8scdk.api.metadata import ApiObjectMetadata
from k8scdk.api.resource import Resource
from k8scdk.base.name_rules import dns_subdomain_problem, service_name_problem
from k8scdk.base.places import caller, user_frame
from k8scdk.base.values.lazy import Value
from k8scdk.base.values.struct import Struct, undeclared, wire
from k8scdk.crd.source import ClassOrigin
from k8scdk.crd.version import Column, Scale, Version
from k8scdk.errors import K8sCdkError, did_you_mean
from k8scdk.synth.constructs.construct import Construct

Spec = TypeVar("Spec")
_Fields = Mapping[str, Any] | attrs.AttrsInstance
_Metadata = Value[ApiObjectMetadata | _Fields] | None

_EXAMPLE = "class Backup(crd.CustomResource[BackupSpec], group='example.com', version='v1')"


def _arguments_of(version: Version) -> type[Struct]:
    """Return the struct that declares the keywords of a kind's objects."""
    arguments = {"metadata": wire("metadata", default=None)}
    if version.spec is not None:
        arguments["spec"] = wire("spec", default=None)
    if version.fields is not None:
        arguments["fields"] = undeclared(default=None)
    return type("Props", (Struct,), arguments)


def _plural(word: str) -> str:
    if re.search("[^aeiou]y$", word):
        return word[:-1] + "ies"
    return word + ("es" if word.endswith(("s", "x", "z", "ch", "sh")) else "s")


def _spec_of(cls: type) -> Any:
    """Return the type in a class's `CustomResource[...]`, or `None` if it has no such base."""
    for base in vars(cls).get("__orig_bases__", ()):
        if typing.get_origin(base) is CustomResource:
            return typing.get_args(base)[0]
    return None


def _check(version: Version) -> None:
    def refuse(problem: str) -> typing.NoReturn:
        raise K8sCdkError(f"{version.cls.__name__}: {problem}", version.origin.place)

    lists = (("short_names", version.short_names, str), ("categories", version.categories, str))
    for keyword, items, item_type in (*lists, ("columns", version.columns, Column)):
        if not isinstance(items, list | tuple) or not all(isinstance(item, item_type) for item in items):
            refuse(f"{keyword} must be a list of {item_type.__name__}")
    if not isinstance(version.scale, Scale | None):
        refuse("scale must be a Scale; write scale=crd.Scale()")
    if isinstance(version.status, bool):
        refuse("status must be the class of the status; write it like status=BackupStatus")
    if version.fields is not None and not (isinstance(version.fields, type) and attrs.has(version.fields)):
        refuse("fields must be an attrs class; write it like fields=BackupFields")
    if problem := dns_subdomain_problem(version.group) or ("needs a dot" if "." not in version.group else None):
        refuse(f"the group {version.group!r} {problem}; use a domain of yours, like 'backup.example.com'")
    words = [("version", version.name), ("kind", version.kind.lower()), ("plural", version.plural)]
    for what, word in words + [(keyword, item) for keyword, items, _ in lists for item in items]:
        if problem := service_name_problem(word):
            refuse(f"{what}: {word!r} {problem}; pass another as {what}=")


class CustomResource(Resource, Generic[Spec]):
    """The base of one version of a kind. Its instances are objects in a chart, and `Definition` makes its CRD.

    ```python
    class Backup(crd.CustomResource[BackupSpec], group="example.com", version="v1", status=BackupStatus):
        '''What the CRD says of the kind.'''
    ```

    The type in brackets is that of `spec`, or `None` for a kind without one. A subclass of `Backup` without class
    keywords is a construct that makes Backup objects.

    Args:
        scope: A chart, or a construct inside one.
        id: The object's name there, which must differ from its siblings'.
        spec: The object's `spec`. By default it has none.
        fields: Its other top-level fields, as an instance of the class that the kind names in `fields=`. By default it
            has none.
        metadata: A struct or a dict. By default the object gets a generated name, and its chart's namespace and labels.
    """

    _k8scdk_version: ClassVar[Version | None] = None

    def __init_subclass__(
        cls,
        *,
        group: str | None = None,
        version: str | None = None,
        kind: str | None = None,
        plural: str | None = None,
        namespaced: bool = True,
        short_names: Sequence[str] = (),
        categories: Sequence[str] = (),
        status: Any = None,
        fields: type[attrs.AttrsInstance] | None = None,
        scale: Scale | None = None,
        columns: Sequence[Column] = (),
        served: bool = True,
        deprecated: bool | str = False,
        **unknown: typing.Never,
    ) -> None:
        """Declare a version of a kind, with these keywords in the `class` statement.

        Args:
            group: The API group, such as `backup.example.com`. It is required.
            version: The version, such as `v1`. It is required.
            kind: The kind. By default, the class's name.
            plural: The name in URLs and for `kubectl get`. By default, the kind's regular English plural.
            namespaced: Whether the objects live in a namespace, as they do by default.
            short_names: Other names for `kubectl get`. None by default.
            categories: Groups of kinds that `kubectl get` lists together, such as `all`. None by default.
            status: The class of `status`, which also turns the status subresource on. By default there is no status.
            fields: An attrs class whose fields stand at the top level, beside `spec`. By default there are none.
            scale: Turns the scale subresource on. Off by default.
            columns: The columns of `kubectl get`. By default it shows the name and the age.
            served: Whether the server offers this version, as it does by default.
            deprecated: `True`, or the warning that clients get. Off by default.
            **unknown: Any other keyword is an error.
        """
        for name in unknown:
            known = vars(CustomResource)["__init_subclass__"].__func__.__kwdefaults__
            hint = did_you_mean(name, known, f"its keywords are {', '.join(known)}")
            raise K8sCdkError(f"{cls.__name__}: a custom resource has no keyword {name!r}; {hint}", caller())
        options = (group, version, kind, plural, short_names, categories, status, fields, scale, columns, deprecated)
        if cls._k8scdk_version is None or any(options) or not (namespaced and served):
            spec = _spec_of(cls)
            if spec is None or not isinstance(group, str) or not isinstance(version, str):
                problem = f"{cls.__name__} needs a spec, a group and a version, as in {_EXAMPLE}"
                hint = "\n  for a kind without a spec, write crd.CustomResource[None]" if spec is None else ""
                raise K8sCdkError(problem + hint, caller())
            frame, kind = user_frame(), str(kind or cls.__name__)
            declared = Version(
                cls=cls,
                origin=ClassOrigin(caller(), frame.f_globals, frame.f_locals),
                group=group,
                name=version,
                kind=kind,
                plural=str(plural or _plural(kind.lower())),
                namespaced=namespaced,
                short_names=short_names,
                categories=categories,
                spec=None if spec is NoneType else spec,
                status=status,
                fields=fields,
                scale=scale,
                columns=columns,
                served=served,
                deprecated=deprecated,
            )
            _check(declared)
            cls.GVK = GroupVersionKind(api_version=f"{group}/{version}", kind=kind)
            cls._props, cls._schemas, cls._k8scdk_version = _arguments_of(declared), declared, declared
        super().__init_subclass__()

    if TYPE_CHECKING:

        def __init__(
            self,
            scope: Construct,
            id: str,
            *,
            spec: Value[Spec] | None = None,
            fields: _Fields | None = None,
            metadata: _Metadata = None,
        ) -> None: ...

        @classmethod
        def manifest(
            cls, *, spec: Value[Spec] | None = None, fields: _Fields | None = None, metadata: _Metadata = None
        ) -> Any:
            """Return the manifest for these arguments alone, with no generated name and outside any chart.

            Args:
                spec: The object's `spec`. By default it has none.
                fields: Its other top-level fields. By default it has none.
                metadata: A struct or a dict. By default it has none.
            """
