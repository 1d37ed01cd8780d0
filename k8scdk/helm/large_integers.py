"""Keeping the digits of large integers.

helm reads every number in a values file as a float, which a template prints as `1.048576e+07`. A number after `--set`
stays an integer, so each large one is given that way too.
"""

from __future__ import annotations

import os
import re
import tempfile
from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import suppress
from pathlib import Path

from k8scdk.base.data import FieldPath, Json, dig
from k8scdk.base.yaml.reader import read_documents
from k8scdk.errors import K8sCdkError
from k8scdk.helm.chart_files import ABOUT
from k8scdk.helm.flags import VALUE_FLAGS, Flag

_FIRST_WITH_AN_EXPONENT = 1_000_000
_LAST_EXACT_FLOAT = 2**53
_BEATEN_BY_SET = ("--values", "--set-json")


def integer_flags(
    values: Mapping[str, Json], flags: Sequence[Flag], template: Callable[[str, Sequence[Flag]], bytes]
) -> list[Flag]:
    """Return a `--set` for each large integer of a release. They go ahead of `flags`, which still win over `values`.

    `template` renders a chart's folder with `values` and some flags.
    """
    merged = _merged_by_helm(flags, template) if any(flag.name in _BEATEN_BY_SET for flag in flags) else values
    found = []
    for path, number in _large_integers(merged, ()):
        own = dig(values, *path)
        if isinstance(own, int) and float(own) == float(number):
            found.append(Flag("--set", f"{_set_path(path)}={own}"))
        elif abs(number) <= _LAST_EXACT_FLOAT:
            found.append(Flag("--set", f"{_set_path(path)}={number}"))
    return found


def _merged_by_helm(flags: Sequence[Flag], template: Callable[[str, Sequence[Flag]], bytes]) -> Json:
    """Ask helm what the values and the flags come to, with a chart that prints them."""
    # A helm that runs in a container cannot see the folder. Any problem with the flags recurs with the real chart.
    with tempfile.TemporaryDirectory(prefix="k8scdk.") as folder, suppress(K8sCdkError):
        os.mkdir(Path(folder, "templates"))
        Path(folder, ABOUT).write_bytes(b"{apiVersion: v2, name: values, version: 1.0.0}")
        Path(folder, "templates/values.yaml").write_bytes(b'{{ dict "values" .Values | toJson }}')
        output = template(folder, [flag for flag in flags if flag.name in VALUE_FLAGS])
        return dig([document.value for document in read_documents(output, "<helm's values>", quiet=True)], 0, "values")
    return None


def _large_integers(value: Json, path: FieldPath) -> Iterator[tuple[FieldPath, int]]:
    if isinstance(value, dict | list):
        for key, item in value.items() if isinstance(value, dict) else enumerate(value):
            if key != "":  # `--set` has no way to write an empty key.
                yield from _large_integers(item, (*path, key))
    elif isinstance(value, int) and abs(value) >= _FIRST_WITH_AN_EXPONENT:
        yield path, value


def _set_path(path: FieldPath) -> str:
    steps = (f"[{step}]" if isinstance(step, int) else "." + re.sub(r"[\\.,=\[\]]", r"\\\g<0>", step) for step in path)
    return "".join(steps).removeprefix(".")
