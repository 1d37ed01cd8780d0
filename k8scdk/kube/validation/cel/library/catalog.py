"""Every overload, by its function's name."""

from __future__ import annotations

from itertools import groupby
from operator import attrgetter

from k8scdk.kube.validation.cel.library import amounts, authorizer, containers, network, operators, strings, times

_MODULES = (operators, containers, strings, times, network, amounts, authorizer)
_ALL = [one for module in _MODULES for one in module.OVERLOADS]
_NAME = attrgetter("name")

FUNCTIONS = {name: tuple(group) for name, group in groupby(sorted(_ALL, key=_NAME), _NAME)}
