"""What applying would do to each object, with hooks and replacements taken into account."""

from __future__ import annotations

from collections.abc import Callable

import attrs

from k8scdk.base.data import Manifest
from k8scdk.cluster.client.api import Client
from k8scdk.cluster.client.session import in_parallel
from k8scdk.cluster.ownership.updates import Method
from k8scdk.cluster.plan.hooks import due_hooks, hook_entry, is_hook, with_former_hooks_kept
from k8scdk.cluster.plan.replacing import with_replacement
from k8scdk.cluster.plan.steps import Options
from k8scdk.cluster.plan.survey import Survey
from k8scdk.cluster.plan.trial import try_out


def with_outcomes(
    client: Client, found: Survey, method_of: Callable[[Manifest | None], Method], options: Options
) -> Survey:
    """Try the survey's items out, and leave alone the hooks that are not due."""
    found = with_former_hooks_kept(found)
    positions = {id(item.written): index for index, item in enumerate(found.items)}
    items = try_out(client, [item for item in found.items if not is_hook(item.manifest)], method_of)
    refused = [item for item in items if item.refusal]
    judged = in_parallel(lambda item: with_replacement(client, item, replace=options.replace), refused)
    replaced = dict(zip(refused, judged, strict=True))
    items = [replaced.get(item, item) for item in items]
    hooks = [item for item in found.items if is_hook(item.manifest)]
    hooks = due_hooks(attrs.evolve(found, items=items), hooks, prune=options.prune)
    items += try_out(client, [hook for hook in hooks if hook.due], method_of, tried_already=items)
    items.sort(key=lambda item: positions[id(item.written)])
    return attrs.evolve(found, items=items).with_left_alone({hook: hook_entry(hook) for hook in hooks if not hook.due})
