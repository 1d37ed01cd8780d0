"""A plan and its steps. They are plain data, which `run/runner.py` carries out in order."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from typing import TypeAlias

import attrs

from k8scdk.base.data import Manifest
from k8scdk.cluster.ownership.entries import Entry
from k8scdk.cluster.ownership.history import History
from k8scdk.cluster.ownership.inventory import Inventory
from k8scdk.cluster.ownership.revisions import Revision
from k8scdk.cluster.plan.items import Item, Written
from k8scdk.cluster.plan.pruning import Leftover, Leftovers
from k8scdk.kube.diff.changes import ObjectChange


@attrs.frozen(kw_only=True)
class Options:
    """What the user has asked for and allowed. Each is the flag of that name."""

    prune: bool = False
    delete_data: bool = False
    allow_empty: bool = False
    force_conflicts: bool = False
    adopt: Sequence[str] = ()
    same_project: bool = False
    only: Sequence[str] = ()
    replace: bool = False
    no_wait: bool = False
    timeout: float = 300
    """In seconds."""


@attrs.frozen
class Lock:
    """Take the inventory's lock, until the run ends."""


@attrs.frozen
class Remember:
    """Add a revision to the history, unless it is there. It gets its outcome when the run ends."""

    revision: Revision


@attrs.frozen
class Record:
    """Store these entries in the inventory, less those that the run has deleted or given up by then."""

    entries: Sequence[Entry]


@attrs.frozen
class Apply:
    """Send objects, all at the same time."""

    items: Sequence[Item]
    is_patient: bool = False
    """True if they follow a new Namespace, CRD or quota, which takes a moment to be in force everywhere."""


@attrs.frozen
class AwaitCrds:
    """Wait until the kinds of these CRDs are served."""

    crds: Sequence[Manifest]


@attrs.frozen(eq=False)
class HookRun:
    """The hooks of one release for one event, in the order in which they run."""

    release: str
    """The path of the construct that holds them."""
    event: str
    hooks: Sequence[Item]

    @property
    def is_before(self) -> bool:
        return self.event.startswith("pre-")


@attrs.frozen
class Rollout:
    """Send each pending object once all that it depends on is ready, run hooks, and wait until all is ready."""

    items: Sequence[Item]
    """All that must become ready."""
    pending: Sequence[Item]
    hooks: Sequence[HookRun] = ()
    backends: Mapping[Item, Sequence[Item]] = attrs.Factory(dict)
    """What must be ready before a custom resource is sent, since the server shows it to a webhook."""
    is_patient: bool = False
    """As in `Apply`."""


@attrs.frozen
class EndRelease:
    """Delete helm's records of a release, all of whose objects are adopted."""

    name: str
    records: Sequence[Manifest] = attrs.field(repr=False)
    hooks: Sequence[Manifest] = attrs.field(default=(), repr=False)
    """What is left of its hooks that this run does not send. They change hands as they are."""


@attrs.frozen
class Delete:
    """Delete objects, each only if it is still the same object and still ours."""

    leftovers: Sequence[Leftover]
    takes_inventory: bool = False
    """True for the Namespace that holds the inventory. The lock ends first, and nothing can be recorded afterwards."""


@attrs.frozen
class AwaitFinalizers:
    """Wait until the operators of these deleted objects have let them go."""

    leftovers: Sequence[Leftover]


@attrs.frozen
class AwaitGone:
    """Wait until these deleted objects no longer exist."""

    leftovers: Sequence[Leftover]


@attrs.frozen
class Leave:
    """Stop being a manager of objects that other projects share, so that the last of those can prune them."""

    leftovers: Sequence[Leftover]


_Writing: TypeAlias = Apply | AwaitCrds | Rollout | EndRelease
_Deleting: TypeAlias = Delete | AwaitFinalizers | AwaitGone | Leave
Step: TypeAlias = Lock | Remember | Record | _Writing | _Deleting


@attrs.frozen(kw_only=True)
class Plan:
    """All that a command is going to do to a cluster. After any step the inventory lists whatever may exist."""

    options: Options
    inventory: Inventory
    history: History = attrs.Factory(History)
    home: str
    """The namespace in which the inventory is to be kept."""
    origin: str
    objects: Sequence[Written] = ()
    """The whole app, with the live values in place of those that a chart made up."""
    uses_default_namespace: bool = False
    """True if one of those takes its namespace from kubectl's context."""
    changes: Sequence[ObjectChange]
    """What the user is shown. Removals are among them only when pruning."""
    leftovers: Leftovers
    objections: Sequence[str]
    """Why the plan must not be carried out with these options. If there is any, it has no steps."""
    steps: Sequence[Step]

    @property
    def to_apply(self) -> list[Item]:
        sending = (step for step in self.steps if isinstance(step, Apply | Rollout))
        return [item for step in sending for item in (step.items if isinstance(step, Apply) else step.pending)]

    @property
    def to_delete(self) -> list[Leftover]:
        return [leftover for step in self.steps if isinstance(step, Delete) for leftover in step.leftovers]

    @property
    def revision(self) -> Revision | None:
        return next((step.revision for step in self.steps if isinstance(step, Remember)), None)

    @property
    def is_bookkeeping(self) -> bool:
        """True if the steps at most wait and bring the records up to date, which nobody need be asked about."""
        gives_up = self.options.prune and self.leftovers.given_up
        is_harmless = all(isinstance(step, Lock | Remember | Record | Rollout | AwaitGone) for step in self.steps)
        return is_harmless and not (gives_up or self.to_apply)
