import copy
import operator

import pytest

from k8scdk import ApiObject, App, Chart, K8sCdkError, MergeHint


class Host:
    def resolve(self, context):
        if context.value == "$host":
            context.replace_value("example.com")


def test_resolvers_may_come_from_a_generator():
    app = App(resolvers=(Host() for _ in range(1)))
    ApiObject(Chart(app, "shop"), "settings", api_version="v1", kind="ConfigMap", data={"host": "$host"})
    assert "host: example.com" in app.synth_yaml()


EDITS = {
    "append": lambda resolvers: resolvers.append(Host()),
    "insert": lambda resolvers: resolvers.insert(0, Host()),
    "+=": lambda resolvers: operator.iadd(resolvers, [Host()]),
    "an item": lambda resolvers: operator.setitem(resolvers, 0, Host()),
    "clear": lambda resolvers: resolvers.clear(),
}


@pytest.mark.parametrize("edit", EDITS)
def test_editing_the_resolvers_fails_the_synth_but_a_copy_is_free(edit):
    app = App(resolvers=[Host()])
    EDITS[edit](copy.copy(app.resolvers))
    app.synth_yaml()
    EDITS[edit](app.resolvers)
    with pytest.raises(K8sCdkError, match=r"test_app.py:\d+: app.resolvers is a copy.*; pass them all"):
        app.synth_yaml()


@pytest.mark.parametrize("name", ["outdir", "output_file_extension", "yaml_output_type", "resolvers", "charts"])
def test_a_property_cannot_be_set(name):
    with pytest.raises(AttributeError):
        setattr(App(), name, None)


def test_setting_an_argument_raises_unless_a_subclass_may_own_the_name():
    with pytest.raises(K8sCdkError, match=r"setting the app's 'strict' would have no effect; pass it to App\(...\)"):
        App().strict = True

    class Own(App):
        pass

    own = Own()
    own.environment = "prod"
    assert own.environment == "prod"


WRONG = {
    "outdir": (5, "outdir takes a folder's path, not integer"),
    "output_file_extension": ([".yaml"], "output_file_extension takes a string such as '.yaml', not array"),
    "yaml_output_type": ("FILE_PER_APP", "yaml_output_type takes a member such as YamlOutputType.FILE_PER_APP"),
    "resolvers": (Host(), "resolvers takes a list, not Host"),
    "merge_hints": (MergeHint(kind="A", path="spec.a", key="b"), "merge_hints takes a list, not MergeHint"),
    "environment": ("prod", "the project has no environment 'prod'"),
}


@pytest.mark.parametrize("name", WRONG)
def test_a_wrong_argument_is_named_at_its_line(name):
    value, message = WRONG[name]
    with pytest.raises(K8sCdkError, match=rf"test_app.py:\d+: {message}"):
        App(**{name: value})
