"""Apps and charts for users' tests."""

from __future__ import annotations

import tempfile
from collections.abc import Iterable, Sequence
from typing import TYPE_CHECKING, Any

from k8scdk.api.app import App
from k8scdk.api.chart import Chart
from k8scdk.api.resolvers import IResolver
from k8scdk.base.data import Manifest
from k8scdk.base.places import caller
from k8scdk.errors import K8sCdkError
from k8scdk.kube.schema.catalog import Schemas
from k8scdk.synth.constructs.construct import Construct
from k8scdk.synth.output.layout import YamlOutputType
from k8scdk.synth.synthesis import Output, Synthesis

if TYPE_CHECKING:
    from k8scdk.kube.checks.report import Finding
    from k8scdk.kube.schema.merging.hints import MergeHint


class _TestApp(App):
    _k8scdk_stands_alone = True


class Testing:
    """Shortcuts for tests of charts."""

    __test__ = False  # pytest would take this for a class of tests.

    @classmethod
    def app(
        cls,
        *,
        outdir: str | None = None,
        output_file_extension: str | None = None,
        record_construct_metadata: bool | None = None,
        resolvers: Sequence[IResolver] | None = None,
        yaml_output_type: YamlOutputType | None = None,
        strict: bool | None = None,
        schemas: Schemas | None = None,
        merge_hints: Iterable[MergeHint] | None = None,
        environment: str | None = None,
    ) -> App:
        """Return an app that no command's options reach. It still has the project's imports and settings.

        Args:
            outdir: Where `synth()` writes. By default, a new temporary folder.
            output_file_extension: Ends each file's name. By default, `.k8s.yaml`.
            record_construct_metadata: Also write an index of the constructs. By default, it is not written.
            resolvers: Are offered every value at synth. By default there are none.
            yaml_output_type: How manifests are divided into files. By default, a file for each chart.
            strict: Refuse patches that depart from the schema. By default, as k8scdk.yaml says.
            schemas: Kinds to know besides the built-in ones and the project's imports. By default, none.
            merge_hints: How lists merge where no schema says. By default, only those of k8scdk.yaml.
            environment: The environment of k8scdk.yaml that gives the context and the version. By default, none.
        """
        return _TestApp(
            outdir=outdir or tempfile.mkdtemp(prefix="k8scdk."),
            output_file_extension=output_file_extension,
            record_construct_metadata=record_construct_metadata,
            resolvers=resolvers,
            yaml_output_type=yaml_output_type,
            strict=strict,
            schemas=schemas,
            merge_hints=merge_hints,
            environment=environment,
        )

    @classmethod
    def chart(cls) -> Chart:
        """Return a chart called `test` in such an app."""
        return Chart(cls.app(), "test")

    @classmethod
    def synth(cls, chart: Chart) -> list[Any]:
        """Return a chart's manifests.

        Args:
            chart: The chart, which may be in any app.
        """
        if not hasattr(chart, "to_json"):
            raise K8sCdkError("Testing.synth takes a chart; for a whole app, call app.synth_yaml()", caller())
        return chart.to_json()

    @classmethod
    def validate(
        cls, scope: Construct, *, previous: Iterable[Manifest] = (), kube_version: str | None = None
    ) -> list[Finding]:
        """Return what `k8scdk validate` finds in the objects under a construct, less what k8scdk.yaml ignores.

        A finding has the `severity`, `code`, `path`, `message` and `hint` of an `Issue`. Its `title` names the object,
        and its `place` has the `file` and `line` that set the field.

        Args:
            scope: An app, or any construct in one. Its objects are checked along with the rest of that app.
            previous: What the cluster holds, as for `validate_all`. By default, nothing is known of it.
            kube_version: The cluster's version, such as "1.33". By default, that of k8scdk.yaml, or else 1.34.
        """
        # Imported late: the checks are slow to load, and most tests run none.
        from k8scdk.kube.checks.options import CheckOptions
        from k8scdk.kube.checks.runner import given_previous
        from k8scdk.synth.checking import check_app

        if not isinstance(scope, Construct):
            problem = f"Testing.validate takes an app or a construct in one, not a {type(scope).__name__}"
            raise K8sCdkError(f"{problem}; for manifests, call validate_all", caller())
        app = App.of(scope)
        output = Output(app.outdir, app.yaml_output_type, app.output_file_extension, with_index=False)
        options = CheckOptions(previous=given_previous(previous), kube_version=kube_version)
        found = check_app(Synthesis(app, keep=True), output, options)
        inside = {construct.node for construct in scope.node.find_all()}
        return [finding for construct, finding in found if construct.node in inside and not finding.ignored_by]
