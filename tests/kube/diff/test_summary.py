import attrs

from cluster.objects import config, deployment, thing
from k8scdk.kube.diff.changes import Note, NoteKind
from k8scdk.kube.diff.documents import as_markdown
from k8scdk.kube.diff.objects import explain, pair_up
from k8scdk.kube.diff.report import format_changes
from k8scdk.kube.schema.catalog import Schemas


def plan(old, new):
    return explain(pair_up(old, [(manifest, None) for manifest in new]), Schemas())


def brief(old, new):
    return format_changes(plan(old, new), brief=True).splitlines()


def named(name, **container):
    workload = deployment(name, **container)
    workload["spec"]["template"]["spec"]["containers"][0]["name"] = name
    return workload


def test_an_added_or_removed_object_is_a_line_and_keeps_its_notes():
    assert brief([thing("Namespace", "old")], [config("a"), deployment("b")]) == [
        "+ added ConfigMap a (v1)",
        "+ added Deployment b (apps/v1)",
        "- removed Namespace old (v1)",
        "!   data: everything in the Namespace is deleted with it, volume claims included",
    ]


def test_a_change_that_repeats_is_shown_once_and_the_rest_apart():
    new = [named("a", image="web:2"), named("b", image="web:2"), named("c", image="web:2", workingDir="/x")]
    assert brief([named("a"), named("b"), named("c")], new) == [
        "~ changed Deployment a (apps/v1)",
        "~ changed Deployment b (apps/v1)",
        "~ changed Deployment c (apps/v1)",
        "  in each of these 3:",
        "!   restarts: the pod template changes, so the pods are replaced",
        "    spec.template.spec.containers[name=a|b|c].image",
        "-     web:1",
        "+     web:2",
        "",
        "~ changed Deployment c (apps/v1)",
        "!   restarts: the pod template changes, so the pods are replaced",
        "    spec.template.spec.containers[name=c].workingDir",
        "+     /x",
    ]


def test_a_note_that_all_have_is_shown_once():
    changes = plan([named("a"), named("b")], [named("a", image="web:2"), named("b", image="web:2")])
    assert format_changes(changes, brief=True).count("restarts") == 1
    assert as_markdown({None: changes}, brief=True).count("web:2") == 1


def test_changes_that_differ_or_are_refused_stay_apart():
    old = [config("a"), config("b")]
    differing = plan(old, [config("a", a="2"), config("b", a="3")])
    alike = plan(old, [config("a", a="2"), config("b", a="2")])
    refused = [attrs.evolve(alike[0], notes=(Note(NoteKind.REFUSED, "no"),)), alike[1]]
    for changes in (differing, refused):
        assert format_changes(changes, brief=True) == format_changes(changes)


def test_grouping_does_not_tell_which_secrets_are_equal():
    def secrets(*values):
        return [thing("Secret", name, stringData={"key": value}) for name, value in zip("abc", values, strict=True)]

    assert brief(secrets("x", "x", "x"), secrets("y", "y", "z")) == brief(
        secrets("x", "x", "x"), secrets("y", "z", "w")
    )
