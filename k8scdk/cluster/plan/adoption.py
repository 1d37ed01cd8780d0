"""Ending the Helm releases that `--adopt helm` takes over whole, so that no uninstall can delete their objects."""

from __future__ import annotations

import base64
import gzip
import json
from collections.abc import Iterator, Sequence

from k8scdk.base.data import Manifest, dig
from k8scdk.base.identity import ObjectId, object_id
from k8scdk.base.yaml.manifests import manifest_documents
from k8scdk.base.yaml.reader import read_documents
from k8scdk.cluster.client.api import Client
from k8scdk.cluster.client.discovery import Resource
from k8scdk.cluster.client.live import reference
from k8scdk.cluster.client.status import Refusal
from k8scdk.cluster.plan.consent import short_titles
from k8scdk.cluster.plan.hooks import is_hook
from k8scdk.cluster.plan.items import release_of
from k8scdk.cluster.plan.steps import EndRelease
from k8scdk.cluster.plan.survey import Survey
from k8scdk.errors import K8sCdkError, warn
from k8scdk.kube.diff.changes import Note, NoteKind, ObjectChange

_DANGER = "`helm uninstall` would still delete the adopted objects"


def ended_releases(client: Client, found: Survey) -> Iterator[EndRelease]:
    """Yield the releases of which the app has every object that still exists, and warn of those that it has in part."""
    ours = {item.key for item in found.items}
    named = (dig(item.live, "metadata", "annotations", "meta.helm.sh/release-namespace") for item in found.items)
    for namespace in dict.fromkeys([*filter(None, named), *found.namespaces]):
        if isinstance(secrets := client.list("v1", "Secret", namespace, labelSelector="owner=helm"), Refusal):
            warn(f"helm's releases in {namespace} stay, and {_DANGER}: {secrets.reason}")
            continue
        for name in dict.fromkeys(str(dig(secret, "metadata", "labels", "name")) for secret in secrets):
            records = [secret for secret in secrets if dig(secret, "metadata", "labels", "name") == name]
            objects = _objects(client, records, namespace)
            if ours.isdisjoint(objects):
                continue
            if others := client.read(manifest for key, manifest in objects.items() if key not in ours):
                titles = short_titles(objects[key] for key in others)
                warn(f"the Helm release {name} stays, since this run does not adopt {titles}; {_DANGER}")
            else:
                paths = {release_of(item.written.path) for item in found.items if item.key in objects}
                idle = (item.live for item in found.left_alone if release_of(item.written.path) in paths)
                yield EndRelease(name, records, [live for live in idle if live and is_hook(live)])


def ending(step: EndRelease) -> ObjectChange:
    """Return what a plan shows for the end of a release."""
    _, _, namespace, name = object_id(_newest(step.records))
    message = f"all of the Helm release {step.name} is adopted, so helm's records of it go, and it leaves `helm list`"
    return ObjectChange(reference("v1", "Secret", namespace, name), None, notes=(Note(NoteKind.ADOPTS, message),))


def _newest(records: Sequence[Manifest]) -> Manifest:
    return max(records, key=lambda record: int(dig(record, "metadata", "labels", "version") or 0))


def _objects(client: Client, records: Sequence[Manifest], namespace: str) -> dict[ObjectId, Manifest]:
    """Return references to the objects of a release's newest revision, which is what an uninstall deletes."""
    try:
        stored = base64.b64decode(base64.b64decode(_newest(records)["data"]["release"]))
        text = json.loads(gzip.decompress(stored)).get("manifest", "")
        documents = manifest_documents(read_documents(text.encode(), "<helm's record>", quiet=True))
    except (ValueError, KeyError, OSError, EOFError, K8sCdkError):
        return {}  # Anyone may label a Secret as helm's.
    found = []
    for manifest in (document.value for document in documents):
        key, resource = object_id(manifest), client.kinds.any_version(manifest["apiVersion"], manifest["kind"])
        home = "" if isinstance(resource, Resource) and not resource.namespaced else key.namespace or namespace
        found.append(reference(manifest["apiVersion"], key.kind, home, key.name))
    return {object_id(manifest): manifest for manifest in found}
