"""Patches and rules for every object under a scope that meets some conditions."""

from __future__ import annotations

import inspect
import os
import re
from collections.abc import Callable, Mapping, Sequence
from typing import TYPE_CHECKING, Any

from k8scdk.api.input_paths import find_path
from k8scdk.base.data import Manifest, type_name
from k8scdk.base.places import caller
from k8scdk.base.values.capture import capture
from k8scdk.base.values.lazy import Lazy
from k8scdk.base.values.switches import check_switches
from k8scdk.errors import K8sCdkError, Place
from k8scdk.kube.merge import images
from k8scdk.kube.merge.images import Image
from k8scdk.kube.merge.targets import Target
from k8scdk.synth.app_state import app_state_of
from k8scdk.synth.constructs.protocols import IConstruct
from k8scdk.synth.render import actions, marks
from k8scdk.synth.render.json_patch import JsonPatch, check_operations
from k8scdk.synth.render.patches import Patch, PatchGroup, Phase, captured_merge_patch

if TYPE_CHECKING:
    from attrs import AttrsInstance

    from k8scdk.kube.merge.patch_files import FilePatch


class Overlay:
    """Patches every object under `scope` that meets all the given conditions.

        Overlay(chart, kind="Deployment", label_selector="tier=web").add_merge_patch({"spec": {"replicas": 3}})

    The objects are found at synth, so those that are made later count too. Each call adds a patch, which takes its turn
    among an object's other patches in the order added.

    Args:
        scope: An app, a chart, a single object or any other construct.
        kind: A regular expression for the whole kind. By default, any kind.
        name: A regular expression for the whole `metadata.name`. By default, any name.
        namespace: A regular expression for the whole namespace. By default, any or none.
        group: A regular expression for the whole API group, which is empty for `v1`. By default, any group.
        version: A regular expression for the whole version. By default, any version.
        label_selector: As kubectl's, such as `"app=web,!canary"`, or a dict of labels. By default, any labels.
        annotation_selector: The same for annotations. By default, any annotations.
        final: Apply after all other patches, wherever those were added. Off by default.
        optional: Allow a patch to match nothing, which by default is an error.
    """

    def __init__(
        self,
        scope: IConstruct,
        *,
        kind: str | None = None,
        name: str | None = None,
        namespace: str | None = None,
        group: str | None = None,
        version: str | None = None,
        label_selector: str | Mapping[str, str] | None = None,
        annotation_selector: str | Mapping[str, str] | None = None,
        final: bool = False,
        optional: bool = False,
    ) -> None:
        if not hasattr(scope, "node"):
            raise K8sCdkError(f"an overlay's scope is an app, a chart or a construct, not {type_name(scope)}", caller())
        check_switches(final=final, optional=optional)
        self._node = scope.node
        self._phase = Phase.FINAL if final else Phase.ORDINARY
        self._optional = optional
        try:
            self._target = Target(
                group=group,
                version=version,
                kind=kind,
                name=name,
                namespace=namespace,
                label_selector=label_selector,
                annotation_selector=annotation_selector,
            )
        except K8sCdkError as error:
            raise type(error)(error.message, caller()) from None

    def add_merge_patch(
        self, patch: Mapping[str, Any] | Lazy[Mapping[str, Any]], *, allow_off_schema: bool = False
    ) -> None:
        """Apply a strategic merge patch to each object. It is an error if that would drop items of a list of objects.

        Args:
            patch: A fragment of a manifest, in wire names. Its values may be structs and `Lazy`.
            allow_off_schema: Let the result depart from the schema. By default that is a warning, or in strict mode an
                error.
        """
        self._add([Patch(actions.MergePatch(captured_merge_patch(patch)), allow_off_schema)])

    def add_json_patch(self, *ops: JsonPatch, allow_off_schema: bool = False) -> None:
        """Apply JSON Patch operations to each object.

        Args:
            *ops: The operations, in order.
            allow_off_schema: As for `add_merge_patch`. Off by default.
        """
        check_operations(ops)
        self._add([Patch(op, allow_off_schema) for op in ops])

    def add_patch_file(self, path: str | os.PathLike[str], *, allow_off_schema: bool = False) -> None:
        """Apply a file of patches as kustomize does. The overlay's conditions serve those that have no `target`.

        Args:
            path: A file of merge patches, of JSON Patch operations, or with a kustomization's `patches`. A relative
                path is looked for as `Include` does.
            allow_off_schema: As for `add_merge_patch`. Off by default.
        """
        # This loads PyYAML, which overlays written in Python do not need.
        from k8scdk.kube.merge.patch_files import read_patches

        if not isinstance(path, str | os.PathLike):
            raise K8sCdkError(
                f"expected a file's name, not {type_name(path)}; for a dict, use add_merge_patch", caller()
            )
        try:
            file = find_path(os.fspath(path), self._node)
            found = read_patches(file, self._target if self._target.has_conditions else None)
            # All are read before any is added, so that a bad file leaves the app as it was.
            ready = [(one, _patches_in(one, allow_off_schema)) for one in found]
        except K8sCdkError as error:
            raise type(error)(str(error), caller()) from None
        for one, patches in ready:
            self._add(patches, target=one.target, place=one.body.place)

    def set_image(
        self, image: str, *, name: str | None = None, tag: str | None = None, digest: str | None = None
    ) -> None:
        """Change an image in every container that runs it, as kustomize's `images` does.

        Args:
            image: Its name, such as `shop/web`. With a tag or a digest, only that version is changed. Docker Hub's
                short and full names, such as `nginx` and `docker.io/library/nginx`, are one image.
            name: The new name, with its registry. By default it stays.
            tag: The new tag. By default it stays, unless `digest` is given.
            digest: The new digest, such as `sha256:...`. By default it stays, unless `tag` is given.
        """
        if not isinstance(image, str) or not image:
            raise K8sCdkError("set_image takes the image's name as text, such as 'shop/web'", caller())
        new = Image(
            _image_part("name", name, images.NAME, "'ghcr.io/shop/web'; pass its tag or digest as tag= or digest="),
            _image_part("tag", tag, images.TAG, "'1.4', of letters, digits, '.', '_' and '-'"),
            _image_part("digest", digest, images.DIGEST, "'sha256:' and 64 hexadecimal digits"),
        )
        if not any(new):
            raise K8sCdkError(f"set_image({image!r}) changes nothing; give it tag=, digest= or name=", caller())
        # Text in place of text cannot leave the schema, so strict mode has no need of one.
        self._add([Patch(actions.SetImage(Image.parse(image), new), allow_off_schema=True)])

    def set_registry(self, registry: str) -> None:
        """Take every image from one registry, under the same path, tag and digest.

        Docker Hub's short names are spelt out, so `nginx` has the path `library/nginx`.

        Args:
            registry: A host, with an optional port and path, such as `mirror.example.com:5000/hub`. An image that is
                already there stays as it is.
        """
        if not isinstance(registry, str) or not images.is_mirror(registry.rstrip("/")):
            advice = (
                "write a host with a dot or a port and no scheme, such as 'mirror.example.com' or 'localhost:5000/hub'"
            )
            raise K8sCdkError(f"set_registry was given no registry; {advice}", caller())
        self._add([Patch(actions.SetRegistry(registry.rstrip("/")), allow_off_schema=True)])

    def add_container_patch(
        self,
        patch: Mapping[str, Any] | AttrsInstance | Lazy[Mapping[str, Any]],
        *,
        name: str | None = None,
        allow_off_schema: bool = False,
    ) -> None:
        """Apply a strategic merge patch to each container and init container. It never adds one.

        Args:
            patch: A fragment of a container, in wire names. Its values may be structs and `Lazy`.
            name: Patch only the containers of exactly this name. By default, all.
            allow_off_schema: As for `add_merge_patch`. Off by default.
        """
        if not isinstance(name, str | None):
            raise K8sCdkError(f"a container's name is text, not {type_name(name)}", caller())
        self._add([Patch(actions.PatchContainers(captured_merge_patch(patch), name), allow_off_schema)])

    def add_transform(self, function: Callable[[Manifest], object], *, allow_off_schema: bool = False) -> None:
        """Let a function edit each object.

        Args:
            function: Edits the manifest, which is plain dicts and lists, in place. It may put in structs and `Lazy`.
            allow_off_schema: As for `add_merge_patch`. Off by default.
        """
        if not _is_transform(function):
            raise K8sCdkError("add_transform takes a plain function of one manifest, to edit in place", caller())
        self._add([Patch(actions.Transform(function), allow_off_schema)])

    def remove(self) -> None:
        """Leave each object out of the output. Later patches do not see it, and its construct stays in the tree."""
        self._add([Patch(actions.Remove())])

    def restart_on_config_change(
        self, *, key: str | None = None, secrets: bool = True, allow_off_schema: bool = False
    ) -> None:
        """Annotate each pod template with a digest of the app's ConfigMaps and Secrets that it uses.

        The digest is of their final data, after every other patch. When it changes, so does the template, and the
        pods are replaced. If a pod uses one of the app's Secrets, give `key` or `secrets=False`.

        Args:
            key: A long random text that stays secret. Without it, whoever reads the digest could test guesses at a
                Secret's values. By default, none.
            secrets: Whether Secrets count. On by default.
            allow_off_schema: Write it even where a custom resource's schema has no such annotations. Off by default.
        """
        # Its imports are slow, and few overlays need them.
        from k8scdk.synth.render.config_digest import AnnotateWithDigest

        check_switches(secrets=secrets)
        if not (key is None or (isinstance(key, str) and key)):
            raise K8sCdkError("key must be a long random text, such as one from a Sops file", caller())
        self._add([Patch(AnnotateWithDigest(key=key, secrets=secrets), allow_off_schema)], phase=Phase.DIGEST)

    def keep(self) -> None:
        """Mark each object so that `apply --prune` and `destroy` never delete it, nor do Helm, Argo CD and Flux.

        The mark counts once it is in the cluster, so deploy it before you take the object out of the app.
        """
        self._add([Patch(marks.KEEPING, allow_off_schema=True)])

    def skip_wait(self) -> None:
        """Have `apply` and `status` count each object as ready once it is applied."""
        self._add([Patch(marks.SKIPPING_WAIT, allow_off_schema=True)])

    def replace_on_change(self) -> None:
        """Have `apply` and Flux delete each object and make it anew when the server refuses a change to it.

        With `apply`, an object that holds data also needs `--delete-data`.
        """
        self._add([Patch(marks.REPLACING, allow_off_schema=True)])

    def add_sync_waves(self) -> None:
        """Write the app's dependencies as Argo CD's sync waves, so that it deploys in the same order as `apply`.

        An object that has a wave already keeps it. It is an error if that wave could break the order.
        """
        self._add([Patch(marks.AddSyncWave(), allow_off_schema=True)])

    def _add(
        self,
        patches: Sequence[Patch],
        *,
        target: Target | None = None,
        place: Place | None = None,
        phase: Phase | None = None,
    ) -> None:
        group = PatchGroup(target or self._target, patches, place or caller(), phase or self._phase, self._optional)
        app_state_of(self._node).add_overlay(self._node, group)


def _is_transform(function: Callable[..., object]) -> bool:
    """Tell whether calling this with one argument would run it."""
    try:
        inspect.signature(function).bind(None)
    except TypeError:
        return False
    except ValueError:  # Some built-in functions have no signature.
        return True
    return not (inspect.iscoroutinefunction(function) or inspect.isgeneratorfunction(function))


def _image_part(argument: str, text: object, form: re.Pattern[str], example: str) -> str:
    if text is not None and not (isinstance(text, str) and form.fullmatch(text)):
        given = repr(text) if isinstance(text, str) else f"a value of type {type_name(text)}"
        raise K8sCdkError(f"{given} is not an image's {argument}; write text such as {example}", caller())
    return str(text or "")


def _patches_in(patch: FilePatch, allow_off_schema: bool) -> list[Patch]:
    from k8scdk.synth.render.file_operations import FileOperation

    body = patch.body
    if isinstance(body.value, dict):
        return [Patch(actions.Remove() if patch.deletes_object else capture(body.value), allow_off_schema, body.place)]
    patches = []
    for index, operation in enumerate(body.value):
        document = body.part((index,), operation)
        try:
            patches.append(Patch(FileOperation(capture(operation)), allow_off_schema, document.place))
        except K8sCdkError as error:
            raise document.error(error.message) from None
    return patches
