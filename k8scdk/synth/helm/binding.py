"""Binding what `HelmValues` has declared to an app's finished manifests."""

from __future__ import annotations

from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import contextmanager

from k8scdk.errors import K8sCdkError, some_of
from k8scdk.kube.checks.references.ties import ties_among
from k8scdk.kube.schema.catalog import Schemas
from k8scdk.synth.constructs.node import Node
from k8scdk.synth.constructs.protocols import IConstruct
from k8scdk.synth.declared_values import Declaration, Declarations
from k8scdk.synth.helm.breakage import broken_by, left_dangling
from k8scdk.synth.helm.digests import follow_config, without_digest
from k8scdk.synth.helm.fields import add_field, add_image, field_slot, incomplete_parents
from k8scdk.synth.helm.namespace import follow_namespace
from k8scdk.synth.helm.objects import ChartObject
from k8scdk.synth.helm.template import Templates
from k8scdk.synth.helm.values import Use, Values
from k8scdk.synth.render.config_digest import AnnotateWithDigest, config_id, is_config
from k8scdk.synth.render.pipeline import Rendering


class Binding:
    """Fills in the slots and switches of a chart's objects. Every mistake goes to `fail`."""

    def __init__(
        self,
        objects: Sequence[ChartObject],
        schemas: Schemas,
        templates: Templates,
        fail: Callable[[K8sCdkError], None],
    ) -> None:
        self._objects, self._schemas, self._fail = objects, schemas, fail
        self._values, self._templates = Values(), templates

    def bind(self, declared: Declarations, renderings: Mapping[Node, Rendering]) -> Values:
        """Carry out what the app has declared, and return the chart's values."""
        objects, values = self._objects, self._values
        for declaration, target, steps in declared.fields:
            with self._noting_errors():
                add_field(declaration, target, steps, objects, values)
        for declaration, scope, image in declared.images:
            with self._noting_errors():
                under = [obj for obj in objects if obj.is_under(scope)]
                add_image(declaration, image, under, self._schemas, values, self._templates)
        for declaration, scope, _ in declared.switches:
            with self._noting_errors():
                self._add_switch(declaration, scope)
        rules = {obj: rule for obj in objects if (rule := _digest_rule(renderings.get(obj.construct.node)))}
        for obj in rules:
            without_digest(obj)
        for obj in objects:
            obj.slots |= {path: field_slot(value, self._templates) for path, value in obj.fields.items()}
        if declared.namespace:
            with self._noting_errors():
                follow_namespace(*declared.namespace, objects)
        configs = {config_id(obj.manifest): obj for obj in objects if is_config(obj.manifest)}
        for obj, rule in rules.items():
            with self._noting_errors():
                follow_config(obj, rule, configs, self._schemas)
        for error in self._faults(declared):
            self._fail(error)
        return values

    @contextmanager
    def _noting_errors(self) -> Iterator[None]:
        try:
            yield
        except K8sCdkError as error:
            self._fail(error)

    def _add_switch(self, declaration: Declaration, scope: IConstruct) -> None:
        under = [obj for obj in self._objects if obj.is_under(scope)]
        if not under:
            problem = f"{scope.node.path or 'the app'} has no object in the output, so this switch would do nothing"
            raise K8sCdkError(f"{problem}; pass a construct that has", declaration.place)
        effect = f"Whether to install {some_of((obj.label for obj in under), 4)}."
        self._values.add(declaration.name, Use(declaration, True, {"type": "boolean"}, effect, is_needed=True))
        for obj in under:
            obj.need_template(declaration.place)
            obj.switches.append(declaration.name)

    def _faults(self, declared: Declarations) -> Iterator[K8sCdkError]:
        objects = self._objects
        ties = ties_among([obj.manifest for obj in objects], self._schemas)
        for obj in objects:
            yield from incomplete_parents(obj)
        for value in self._values.by_name.values():
            yield from value.faults()
            yield from broken_by(value, ties, objects, self._schemas)
        strict = {switch.name: switch.place for switch, _, may_dangle in declared.switches if not may_dangle}
        yield from left_dangling(strict, ties, objects)


def _digest_rule(rendering: Rendering | None) -> AnnotateWithDigest | None:
    """Return the `restart_on_config_change` that had the last word on an object, if any."""
    actions = (applied.patch.change for applied in reversed(rendering.applied if rendering else ()))
    return next((action for action in actions if isinstance(action, AnnotateWithDigest)), None)
