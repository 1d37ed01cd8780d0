"""Existing manifests as objects of a chart."""

from __future__ import annotations

import inspect
import itertools
import os
from collections.abc import Iterator
from contextlib import contextmanager
from functools import cache, partial
from typing import TYPE_CHECKING

from k8scdk.api.api_object import ApiObject, ManifestObject
from k8scdk.api.input_paths import find_path
from k8scdk.base.ciphertext import is_ciphertext, mac_of
from k8scdk.base.data import FieldPath, dig, type_name
from k8scdk.base.identity import ObjectId, object_id
from k8scdk.base.places import caller, user_frame
from k8scdk.base.system.fetch import shown
from k8scdk.base.values.struct import Struct, wire
from k8scdk.base.yaml.manifests import load_documents, manifest_documents, manifest_files
from k8scdk.base.yaml.reader import Document
from k8scdk.errors import K8sCdkError, Place, did_you_mean, some_of, warn
from k8scdk.synth.constructs.construct import Construct, made_at
from k8scdk.synth.records import enclosing_chart


class IncludeProps(Struct):
    """The keyword arguments of `Include`, as a struct. They mean the same."""

    url: str | os.PathLike[str] = wire("url")


class Include(Construct):
    """The objects in a YAML or JSON file, in a folder of such files, or at a URL.

    They keep all that they hold, get their chart's labels and namespace, and take patches like any other object.

    Args:
        scope: A chart, or a construct inside one.
        id: A name for this construct that is unique in `scope`.
        url: A file, a folder or an HTTP(S) URL. A relative path is looked for in the working directory, then in the
            project's folder, then beside the file that names it.
    """

    def __init__(self, scope: Construct, id: str, *, url: str | os.PathLike[str]) -> None:
        super().__init__(scope, id)
        with self._loading(caller()):
            if not isinstance(url, str | os.PathLike):
                raise K8sCdkError(f"url must be a file, a folder or a URL, not {type_name(url)}")
            source = find_path(os.fspath(url), self.node)
            documents = load_documents(source)
            if not documents and os.path.isdir(source) and not manifest_files(source):
                raise K8sCdkError("this folder holds no .yaml, .yml or .json file", Place(source))
            self._add(manifest_documents(documents))
        if not documents:
            warn(f"{self.node.path}: {shown(source)} is empty, so nothing is included", caller())

    if not TYPE_CHECKING:  # Type checkers would take `__setattr__` to allow any attribute.

        def __setattr__(self, name, value):
            # A subclass may keep its own arguments under these names.
            if name in _arguments(type(self)) and user_frame().f_locals.get("self") is not self:
                problem = f"setting {name} would change nothing, since the objects have been read"
                raise K8sCdkError(f"{self.node.path}: {problem}; pass {name}= to {type(self).__name__}(...)", caller())
            super().__setattr__(name, value)

    @property
    def api_objects(self) -> list[ApiObject]:
        """The objects, in the order read."""
        return [child for child in self.node.children if isinstance(child, ApiObject)]

    def find(self, kind: str, name: str, *, namespace: str | None = None, api_version: str | None = None) -> ApiObject:
        """Return the one object with this kind and name, or raise an error that says what is there.

        Args:
            kind: Its kind, such as `Deployment`.
            name: Its name, before patches.
            namespace: Chooses among objects of one kind and name. By default, any namespace.
            api_version: Chooses among kinds of one name. By default, any `apiVersion`.
        """

        def matches(obj: ApiObject) -> bool:
            is_named = (obj.kind, obj.name) == (kind, name) and self.node.try_find_child(obj.node.id) is obj
            return is_named and namespace in (None, obj.metadata.namespace) and api_version in (None, obj.api_version)

        # The index holds the objects as they were read. One that was renamed or added since needs the full search.
        found = [*filter(matches, self.__by_name.get(str(name), ()))] or [*filter(matches, self.api_objects)]
        if len(found) == 1:
            return found[0]
        objects = self.api_objects
        of_kind = [obj for obj in objects if obj.kind == kind]
        named = [obj for obj in of_kind if obj.name == name]
        if named:
            choices = some_of(f"{obj.api_version} in {obj.metadata.namespace or 'no namespace'}" for obj in named)
            hint = f"choose with namespace= or api_version= among {choices}"
        elif of_kind:
            names = dict.fromkeys(str(obj.name) for obj in of_kind)
            hint = did_you_mean(str(name), names, f"the names are {some_of(names)}")
        else:
            kinds = sorted({obj.kind for obj in objects})
            hint = did_you_mean(str(kind), kinds, f"the kinds are {some_of(kinds)}" if kinds else "it has no objects")
        count = "more than one" if found else "no such" if named else "no"
        raise K8sCdkError(f"{self.node.path} has {count} {kind} named {name!r}; {hint}", caller())

    @contextmanager
    def _loading(self, here: Place) -> Iterator[None]:
        """Give a failure the user's line, and leave no half-filled construct for an app that catches it."""
        try:
            yield
        except K8sCdkError as error:
            path = self.node.path
            if self.node.scope:
                self.node.scope.node.try_remove_child(self.node.id)
            raise K8sCdkError(f"{path}: {error.message if error.place == here else error}", here) from error.__cause__

    def _add(self, documents: list[Document], place: Place | None = None) -> None:
        """Make an object of each document. Objects get their document's place unless another is given."""
        unnamed = itertools.count()
        seen: dict[ObjectId, Document] = {}
        self.__by_name: dict[str, list[ApiObject]] = {}
        self.__note_encrypted(documents)
        for document in documents:
            name, namespace = (_metadata_text(document, key) for key in ("name", "namespace"))
            identity = object_id(document.value)
            kind, group = identity.kind, identity.group
            first = seen.setdefault(identity, document)
            if name and first is not document:
                raise document.error(f"the {kind} {name!r} is also at {first.place}; remove one")
            # An object without a name is named after this id, so it must be the one that cdk8s gives.
            id = "-".join(filter(None, (name or f"object{next(unnamed)}", kind.lower(), namespace)))
            while self.node.try_find_child(id):
                id += f"-{group or 'core'}"
            locate = (lambda _: place) if place else partial(_place_in, document, made_at(self))
            obj = ManifestObject(self, id, document.value, locate)
            self.__by_name.setdefault(obj.name, []).append(obj)

    def __note_encrypted(self, documents: list[Document]) -> None:
        """Keep the text of each file that SOPS encrypted, since that is what must be written."""
        files: dict[str, list[Document]] = {}
        for document in documents:
            if mac := mac_of(document.value):
                if is_ciphertext(document.value["kind"]):
                    advice = "encrypt only the values, with `sops encrypt --encrypted-regex '^(data|stringData)$'`"
                    raise document.error(f"kind: is encrypted too, so no deployer can read this object; {advice}")
                files.setdefault(mac, []).append(document)
        if files and (chart := enclosing_chart(self)):
            # A kustomization has put the originals there already.
            chart.encrypted_files = files | chart.encrypted_files


def _place_in(document: Document, included_at: Place, path: FieldPath) -> Place:
    return document.place_of(path).reached_from(included_at)


@cache
def _arguments(cls: type[Include]) -> set[str]:
    """Return the keyword arguments of `Include`, `Helm` or `Kustomize`, whichever a class is or derives from."""
    ours = next(one for one in cls.__mro__ if one.__module__.startswith("k8scdk."))
    return set(inspect.signature(ours).parameters) - {"scope", "id"}


def _metadata_text(document: Document, key: str) -> str:
    metadata = document.value.get("metadata")
    if not isinstance(metadata, dict | None):
        raise document.error(f"metadata must be a map, not {type_name(metadata)}", ("metadata",))
    value = dig(metadata, key)
    if not isinstance(value, str | None):
        raise document.error(f"metadata.{key} must be a string, not {type_name(value)}; quote it", ("metadata", key))
    return value or ""
