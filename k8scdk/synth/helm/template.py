"""Manifests as Go templates. A value reaches the YAML only as JSON, so its text can never become syntax."""

from __future__ import annotations

import json
import re
from collections.abc import Iterable, Mapping
from typing import NamedTuple

from k8scdk.base.data import FieldPath, Json
from k8scdk.base.yaml.writer import FIRST_KEYS, written_order
from k8scdk.synth.output.helm_chart import dump_for_helm

HELPERS_FILE = "templates/_k8scdk.tpl"

_HELPERS = r"""{{- /* Any value as JSON, with escapes for what YAML refuses or takes for a line break. */ -}}
{{- define "CHART.json" -}}
{{- $json := toJson . -}}
{{- range $code := concat (untilStep 127 160 1) (list 65279 65534 65535) -}}
{{- $json = replace (printf "%c" $code) (printf "\\u%04x" $code) $json -}}
{{- end -}}
{{- $json -}}
{{- end -}}

{{- /* A value as text. `--set` makes a number of digits, and toString would write a large one with an exponent. */ -}}
{{- define "CHART.text" -}}
{{- if kindIs "string" . }}{{ . }}{{ else }}{{ toJson . }}{{ end -}}
{{- end -}}

{{- /* An image, from its repository, tag and digest. A digest of the default tag does not go with another tag. */ -}}
{{- define "CHART.image" -}}
{{- $tag := "" -}}
{{- if not (kindIs "invalid" .image.tag) }}{{ $tag = include "CHART.text" .image.tag }}{{ end -}}
{{- if and (kindIs "float64" .image.tag) (lt (len $tag) 3) -}}
{{- fail (printf "%s.tag is a number, so %s cannot be told from %s.0; put it in quotes" .name $tag $tag) -}}
{{- end -}}
{{- $digest := default "" .image.digest -}}
{{- if and (ne $tag .tag) (eq $digest .digest) }}{{ $digest = "" }}{{ end -}}
{{- .image.repository }}{{ if $tag }}:{{ $tag }}{{ end }}{{ if $digest }}@{{ $digest }}{{ end -}}
{{- end -}}
"""


class Slot(NamedTuple):
    """What a template writes for one field. Both parts are operands in Go's template language."""

    expression: str
    condition: str | None = None
    """The field is written only if this holds."""


def literal(text: str) -> str:
    """Return a text as a Go string."""
    return json.dumps(text, ensure_ascii=False)


def lookup(name: str) -> str:
    """Return the operand that reads a value."""
    # A key that starts with a capital could be taken for a method of .Values.
    if re.fullmatch(r"[a-z][\w.]*", name):
        return f".Values.{name}"
    return f"(index .Values {' '.join(map(literal, name.split('.')))})"


def joined(function: str, operands: Iterable[str]) -> str:
    """Return the `and` or the `or` of some conditions."""
    distinct = list(dict.fromkeys(operands))
    return distinct[0] if len(distinct) == 1 else f"({function} {' '.join(distinct)})"


class Templates:
    """Writes the templates of one chart. Its helpers have the chart's name, since subcharts share theirs."""

    def __init__(self, chart: str) -> None:
        self._chart = chart

    def helpers(self) -> str:
        """Return the text of `HELPERS_FILE`."""
        return _HELPERS.replace("CHART", self._chart)

    def call(self, helper: str, operand: str) -> str:
        """Return the operand that calls one of the helpers."""
        return f'(include "{self._chart}.{helper}" {operand})'

    def document(self, manifest: Json, slots: Mapping[FieldPath, Slot], switches: Iterable[str]) -> str:
        """Return an object's template. A slot's path may lead through maps that the manifest lacks."""
        lines = self._entries(manifest, slots, FIRST_KEYS) if slots else _fixed(manifest)
        conditions = [lookup(name) for name in switches]
        return "\n".join(_only_if(joined("and", conditions), lines) if conditions else lines) + "\n"

    def _entries(self, value: Json, slots: Mapping[FieldPath, Slot], first: tuple[str, ...] = ()) -> list[str]:
        """Return the lines of a map or a list that has slots somewhere inside."""
        inside: dict[Json, dict[FieldPath, Slot]] = {}
        for (step, *rest), slot in slots.items():
            inside.setdefault(step, {})[tuple(rest)] = slot
        lines = []
        if isinstance(value, list):
            for index, item in enumerate(value):
                lines += self._entry("-", item, inside[index]) if index in inside else _fixed([item])
        else:
            fields = value or {}
            for key in written_order(fields | inside, first):
                heading = "\n".join(_fixed({key: None})).removesuffix(" null")
                lines += (
                    self._entry(heading, fields.get(key), inside[key]) if key in inside else _fixed({key: fields[key]})
                )
        return lines

    def _entry(self, heading: str, value: Json, slots: Mapping[FieldPath, Slot]) -> list[str]:
        if slot := slots.get(()):
            line = f"{heading} {{{{ {self.call('json', slot.expression)[1:-1]} }}}}"
            return _only_if(slot.condition, [line]) if slot.condition else [line]
        lines = [f"  {line}" if line else "" for line in self._entries(value, slots)]
        if heading == "-" and not lines[0].startswith("  {{-"):
            return [f"- {lines[0][2:]}", *lines[1:]]
        conditions = [slot.condition for slot in slots.values() if slot.condition]
        if len(conditions) < len(slots) or isinstance(value, list) or any((key,) not in slots for key in value or ()):
            return [heading, *lines]
        # Each field of this map may be left out. A map that the app wrote stays, since `emptyDir: {}` has a meaning.
        has_fields = joined("or", conditions)
        if value is None:
            return _only_if(has_fields, [heading, *lines])
        return [f"{heading}{{{{ if not {has_fields} }}}} {{}}{{{{ end }}}}", *lines]


def _fixed(value: Json) -> list[str]:
    return dump_for_helm(value).removesuffix("\n").split("\n")


def _only_if(condition: str, lines: list[str]) -> list[str]:
    return [f"{{{{- if {condition} }}}}", *lines, "{{- end }}"]
