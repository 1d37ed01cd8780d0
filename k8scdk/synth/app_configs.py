"""The final ConfigMaps and Secrets of a whole app, of which `restart_on_config_change` takes digests."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Callable

from k8scdk.base.data import Manifest
from k8scdk.base.identity import ObjectId
from k8scdk.errors import K8sCdkError
from k8scdk.synth.constructs.protocols import IConstruct
from k8scdk.synth.records import ChartRecord, ObjectRecord, record_of
from k8scdk.synth.render.config_digest import config_id, data_digest, is_config


class AppConfigs:
    """Their manifests and digests."""

    def __init__(self) -> None:
        self.outputs: dict[ObjectRecord, Manifest | None] = {}
        """These are written as they are: a `Lazy` might give other data the second time."""
        self._digests: defaultdict[ObjectId, dict[ChartRecord, list[str]]] = defaultdict(dict)

    def render(
        self, app: IConstruct, output: Callable[[ObjectRecord], Manifest | None], fail: Callable[[K8sCdkError], None]
    ) -> None:
        """Get each one's manifest from `output`. Errors go to `fail`."""
        for obj in map(record_of, app.node.find_all()):
            if isinstance(obj, ObjectRecord) and is_config(obj.body):
                manifest = None
                try:
                    manifest = output(obj)
                except K8sCdkError as error:
                    fail(error)
                self.outputs[obj] = manifest
                if isinstance(manifest, dict) and is_config(manifest):
                    self._digests[config_id(manifest)].setdefault(obj.chart, []).append(data_digest(manifest))

    def find(self, identity: ObjectId, chart: ChartRecord) -> list[str]:
        """Return the digests for an identity. Charts may be meant for different clusters, so `chart`'s own win."""
        by_chart = self._digests.get(identity, {})
        return by_chart.get(chart) or [digest for digests in by_chart.values() for digest in digests]
