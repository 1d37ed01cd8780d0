"""`HelmValues`: what the user of an app's Helm chart may set."""

from __future__ import annotations

import re

from k8scdk.base.data import parse_path, type_name
from k8scdk.base.places import caller
from k8scdk.base.values.switches import check_switches
from k8scdk.errors import K8sCdkError
from k8scdk.synth.app_state import app_state_of
from k8scdk.synth.constructs.construct import Construct
from k8scdk.synth.declared_values import Declaration, Declarations

_KEY = r"[A-Za-z_][A-Za-z0-9_-]*"


class HelmValues:
    """Says which parts of an app the user of its Helm chart may set. It matters only when a chart is written.

    A value's default is what the app wrote, after all patches, and its schema is the field's own. A value's name is
    its path in values.yaml, with dots between the keys, as in `ingress.enabled`.

    Args:
        scope: The app, or a construct in it. `add_image` looks only under this.
    """

    def __init__(self, scope: Construct) -> None:
        if not isinstance(scope, Construct):
            raise K8sCdkError(f"HelmValues takes the app or a construct in it, not {type_name(scope)}", caller())
        self._scope = scope

    def add_field(self, name: str, target: Construct, path: str, *, description: str | None = None) -> None:
        """Let a value set one field. Call it again with the same name to feed several fields.

        A field that the app leaves unset is written only when the value is given. A secret has no default, so the
        chart's user must give it.

        Args:
            name: The value's name.
            target: An object of any sort, or a high-level construct.
            path: The field in the manifest, as in `spec.replicas`, `spec.ports[0].port` or `data["app.ini"]`. The name
                of a list's item can stand for its index, as in `spec.template.spec.containers.web.resources`.
            description: Goes above the value in values.yaml. By default, that says only what the value sets.
        """
        if not (isinstance(path, str) and (steps := parse_path(path))):
            raise K8sCdkError("""write the path as in spec.ports[0].port or metadata.labels["a.b/c"]""", caller())
        self._declared().fields.append((_declaration(name, description), self._in_app(target), steps))

    def add_image(self, name: str, image: str, *, description: str | None = None) -> None:
        """Let the values `repository`, `tag` and `digest` set an image, in every container that has it.

        Args:
            name: The name under which those three are.
            image: The image as the output has it, such as `shop/web`. With a tag, only the uses of that tag.
            description: Goes above the values in values.yaml. By default, none.
        """
        if not (isinstance(image, str) and image):
            raise K8sCdkError("add_image takes the image's name as text, such as 'shop/web'", caller())
        self._declared().images.append((_declaration(name, description), self._scope, image))

    def add_switch(
        self, name: str, target: Construct, *, description: str | None = None, allow_dangling: bool = False
    ) -> None:
        """Let a value, true by default, say whether a construct's objects are installed.

        Args:
            name: The value's name. Call it again with the same name to switch several constructs together.
            target: Any construct. Every object at or under it is switched.
            description: Goes above the value in values.yaml. By default, that only lists the objects.
            allow_dangling: Let other objects refer to these, as when the chart's user may bring a Secret of their own.
                By default that is an error.
        """
        check_switches(allow_dangling=allow_dangling)
        self._declared().switches.append((_declaration(name, description), self._in_app(target), allow_dangling))

    def follow_release_namespace(self, namespace: str) -> None:
        """Write the release's namespace, which `helm -n` gives, wherever the app names one of its own.

        Args:
            namespace: The namespace as the app has it. Others, such as `kube-system`, stay as they are.
        """
        if not (isinstance(namespace, str) and re.fullmatch("[a-z0-9-]+", namespace)):
            raise K8sCdkError("follow_release_namespace takes the name of a namespace, such as 'shop'", caller())
        declared = self._declared()
        if declared.namespace and declared.namespace[0] != namespace:
            problem = f"a release has one namespace, and {declared.namespace[0]!r} follows it ({declared.namespace[1]})"
            raise K8sCdkError(f"{problem}; keep one of the two", caller())
        declared.namespace = namespace, caller()

    def _declared(self) -> Declarations:
        app = app_state_of(self._scope.node)
        app.status.note_change("the app", "given a Helm value")
        app.helm_values = app.helm_values or Declarations()
        return app.helm_values

    def _in_app(self, target: Construct) -> Construct:
        if not (isinstance(target, Construct) and target.node.root is self._scope.node.root):
            raise K8sCdkError("after the value's name, pass an object or a construct of this app", caller())
        return target


def _declaration(name: str, description: str | None) -> Declaration:
    if not (isinstance(name, str) and re.fullmatch(rf"{_KEY}(\.{_KEY})*", name)):
        raise K8sCdkError("a value's name is keys with dots between them, such as 'ingress.enabled'", caller())
    if name.partition(".")[0] == "global":
        raise K8sCdkError("helm shares the values under 'global' among charts; choose another name", caller())
    if not isinstance(description, str | None):
        raise K8sCdkError(f"a description is text, not {type_name(description)}", caller())
    return Declaration(name, description, caller())
