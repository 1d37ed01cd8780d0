"""What the rules of an overlay do to one object."""

from __future__ import annotations

import marshal
from collections.abc import Callable, Hashable, Iterable, Iterator, Sequence
from typing import Any

import attrs

from k8scdk.base.data import FieldPath, Json, Manifest, dig
from k8scdk.base.issues import Code, Issue
from k8scdk.base.values.lazy import Lazy
from k8scdk.errors import PatchError, did_you_mean, some_of
from k8scdk.kube.merge.images import NAME, Image
from k8scdk.kube.schema.merging.core_types import CONTAINER, builtin
from k8scdk.kube.schema.pods import Container, find_containers, image_paths
from k8scdk.synth.render.patched import PatchedObject
from k8scdk.synth.render.patches import Action, Wanted


def _containers(obj: PatchedObject) -> list[Container]:
    return find_containers(obj.manifest, obj.kind, obj.schemas)


def _container_names(obj: PatchedObject) -> list[str]:
    return [name for one in _containers(obj) if isinstance(name := one.fields.get("name"), str)]


def _images(obj: PatchedObject) -> Iterator[tuple[FieldPath, Image]]:
    for path in image_paths(obj.manifest, obj.kind, obj.schemas):
        yield path, Image.parse(dig(obj.manifest, *path))


def _repositories(obj: PatchedObject) -> Iterable[Hashable]:
    return (image.repository for _, image in _images(obj))


def _suggest(name: str, known: Iterable[str], what: str) -> str:
    names = sorted(set(known))
    return did_you_mean(name, names, f"the {what} there are {some_of(names)}" if names else f"there are no {what}")


class SetImage(Action):
    """Gives each use of one image the parts that `new` has."""

    def __init__(self, image: Image, new: Image) -> None:
        self._image, self._new = image, new
        self.wanted = Wanted(_repositories, [image.repository])

    def __str__(self) -> str:
        return f"set_image {self._image}"

    def apply(self, obj: PatchedObject) -> bool:
        found = [(path, image) for path, image in _images(obj) if image.fits(self._image)]
        for path, image in found:
            obj.put(path, str(image.changed(self._new)))
        return bool(found)

    def lack(self, objects: Sequence[PatchedObject]) -> str:
        has_version = self._image.tag or self._image.digest
        known = (str(image) if has_version else image.name for obj in objects for _, image in _images(obj))
        return f"no container with that image; {_suggest(str(self._image), known, 'images')}"


@attrs.frozen
class SetRegistry(Action):
    """Moves every image to a mirror."""

    mirror: str

    def __str__(self) -> str:
        return f"set_registry {self.mirror}"

    def apply(self, obj: PatchedObject) -> bool:
        found = list(_images(obj))
        for path, image in found:
            if str(image) == "auto":  # Istio's injector looks for exactly this text, and replaces it.
                continue
            if NAME.fullmatch(image.name):
                obj.put(path, str(image.mirrored(self.mirror)))
            elif not image.name.startswith(f"{self.mirror}/"):
                advice = f"start it with '{self.mirror}/', or give the overlay conditions that leave this object out"
                obj.warn(
                    Issue(path, Code.FORMAT, "is no image reference, so its registry was not set", advice, "warning")
                )
        return bool(found)

    def lack(self, objects: Sequence[PatchedObject]) -> str:
        return "no container with an image"


@attrs.frozen(eq=False)
class MergePatch(Action):
    """Merges a captured patch into an object that its author may never have seen."""

    patch: Any

    def __str__(self) -> str:
        return "merge patch"

    def apply(self, obj: PatchedObject) -> bool:
        obj.merge(obj.plain_patch(self.patch), is_unseen=True)
        return True


class PatchContainers(Action):
    """Merges a captured patch into every container, or into those of one name."""

    def __init__(self, patch: Any, name: str | None) -> None:
        self._patch, self._name = patch, name
        self.wanted = None if name is None else Wanted(_container_names, [name])

    def __str__(self) -> str:
        return "container patch"

    def apply(self, obj: PatchedObject) -> bool:
        found = [one for one in _containers(obj) if self._name in (None, one.fields.get("name"))]
        if not found:
            return False
        patch = obj.plain(self._patch, builtin(CONTAINER))
        if self._name is None and dig(patch, "name") is not None:
            raise PatchError("this would give every container one name; to pick a container, pass name=... instead")
        for container in found:
            obj.merge(patch, container.path, is_unseen=True)
        return True

    def lack(self, objects: Sequence[PatchedObject]) -> str:
        if self._name is None:
            return "no container"
        known = (name for obj in objects for name in _container_names(obj))
        return f"no container named {self._name!r}; {_suggest(self._name, known, 'containers')}"


@attrs.frozen
class Transform(Action):
    """Lets a user's function edit the manifest."""

    function: Callable[[Manifest], object]

    def __str__(self) -> str:
        name = getattr(self.function, "__name__", "")
        return f"transform {name}" if name.isidentifier() else "transform"

    def apply(self, obj: PatchedObject) -> bool:
        """Only the top-level fields that changed are coerced and checked again: a CRD's `spec` may hold megabytes."""
        untouched = {key: _exact_form(value) for key, value in obj.manifest.items()}

        def changed_fields() -> Manifest:
            edited = {key: marshal.loads(form) for key, form in untouched.items()}
            self._edit(edited, obj.manifest)
            for key in [key for key in untouched if key not in edited or not _has_form(edited[key], untouched[key])]:
                del untouched[key]
            return {key: value for key, value in edited.items() if key not in untouched}

        # A Lazy reports the function's exceptions at the user's line, and resolves whatever the function put in.
        changed = obj.plain(Lazy(changed_fields), obj.schema)
        if obj.manifest.keys() - untouched.keys() - changed.keys():
            obj.put((), {key: obj.manifest[key] for key in untouched} | changed)
        for key, value in changed.items():
            obj.put((key,), value)
        return True

    def _edit(self, edited: Manifest, manifest: Manifest) -> None:
        returned = self.function(edited)
        # A lambda returns whatever `pop` or `setdefault` gave it, and that is no mistake.
        if isinstance(returned, dict) and returned and not _holds(edited, returned):
            is_manifest = "metadata" in returned and returned.get("kind") == manifest.get("kind")
            if returned != edited and (is_manifest or edited == manifest):
                raise PatchError("the function returned a new dict, which would be lost; edit its argument in place")


def _exact_form(value: Json) -> bytes:
    """This version of the format gives equal bytes for equal values, and tells 1 from True and from 1.0."""
    return marshal.dumps(value, 2)


def _has_form(value: object, form: bytes) -> bool:
    try:
        return _exact_form(value) == form
    except ValueError:  # It holds more than plain data.
        return False


def _holds(value: Json, part: Manifest) -> bool:
    """Tell whether this very map is somewhere in a value."""
    items = value.values() if isinstance(value, dict) else value if isinstance(value, list) else ()
    return value is part or any(_holds(item, part) for item in items)


class Remove(Action):
    """Leaves the object out of the output."""

    def __str__(self) -> str:
        return "remove the object"

    def apply(self, obj: PatchedObject) -> bool:
        obj.remove()
        return True
