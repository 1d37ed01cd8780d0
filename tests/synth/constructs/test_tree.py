import pytest

from k8scdk import (
    App,
    Chart,
    Construct,
    ConstructOrder,
    Dependable,
    DependencyGraph,
    DependencyGroup,
    DependencyVertex,
    K8sCdkError,
    Names,
    Node,
    RootConstruct,
)


def paths(constructs):
    return [construct.node.path for construct in constructs]


def nest(scope, *ids):
    for id in ids:
        scope = scope.node.try_find_child(id) or Construct(scope, id)
    return scope


def test_walking():
    app = App()
    leaf = nest(app, "a", "b/c")
    nest(app, "d")
    assert paths(app.node.find_all()) == ["", "a", "a/b--c", "d"]
    assert paths(app.node.find_all(ConstructOrder.POSTORDER)) == ["a/b--c", "a", "d", ""]
    assert paths(leaf.node.scopes) == ["", "a", "a/b--c"]
    assert leaf.node.root is app is App.of(leaf)
    assert Node.of(leaf).scope.node.find_child("b/c") is leaf
    assert (app.to_string(), leaf.to_string(), RootConstruct("top").node.path) == ("<root>", "a/b--c", "top")
    assert [app.node.try_remove_child("d"), app.node.try_remove_child("d")] == [True, False]


def test_ids_that_are_numbers_come_first():
    app = App()
    for id in ("b", "10", "09", "9", "a"):
        Construct(app, id)
    assert paths(app.node.children) == ["9", "10", "b", "09", "a"]


def test_default_child():
    app = App()
    assert app.node.default_child is None
    resource = Construct(app, "Resource")
    assert app.node.default_child is resource
    Construct(app, "Default")
    with pytest.raises(K8sCdkError, match="both a 'Default' and a 'Resource'"):
        _ = app.node.default_child
    app.node.default_child = resource
    assert app.node.default_child is resource


def test_context_is_inherited_and_overridden():
    app = App()
    app.node.set_context("stage", "prod")
    app.node.set_context("zone", "a")
    inner = Construct(app, "inner")
    inner.node.set_context("stage", "canary")
    assert inner.node.get_all_context({"zone": "x", "size": 1}) == {"stage": "canary", "zone": "a", "size": 1}
    assert (app.node.get_context("stage"), inner.node.try_get_context("other")) == ("prod", None)


def test_metadata_entries():
    node = App().node
    node.add_metadata("note", {"a": 1})
    node.add_metadata("skipped", None)
    node.add_metadata("traced", 1, stack_trace=True)
    plain, traced = node.metadata
    assert (plain.type, plain.data, plain.trace) == ("note", {"a": 1}, None)
    assert traced.trace[0].startswith("test_metadata_entries (")


def test_mixins_apply_in_order_to_what_they_support():
    applied = []

    class Tag:
        def __init__(self, name):
            self.name = name

        def supports(self, construct):
            return Chart.is_chart(construct)

        def apply_to(self, construct):
            applied.append(f"{self.name} {construct.node.path}")

    app = App()
    Construct(Chart(app, "a"), "inner")
    Chart(app, "b")
    assert app.with_(Tag("x"), Tag("y")) is app
    assert applied == ["x a", "x b", "y a", "y b"]


def test_groups_and_traits_stand_for_constructs():
    app = App()
    a, b, c = (Construct(app, id) for id in "abc")

    class Both(Dependable):
        dependency_roots = (b, c)

    class Handle:
        pass

    group, handle = DependencyGroup(), Handle()
    Dependable.implement(handle, Both())
    a.node.add_dependency(group)
    group.add(handle)
    assert a.node.dependencies == [b, c] == Dependable.of(group).dependency_roots
    graph = DependencyGraph(app.node)
    assert paths(graph.topology()) == ["", "b", "c", "a"]
    assert paths(vertex.value for vertex in graph.root.outbound) == ["", "a"]
    a.node.remove_dependency(group)
    assert a.node.dependencies == []


def test_a_vertex_refuses_a_cycle():
    app = App()
    first, second = (DependencyVertex(Construct(app, id)) for id in "ab")
    first.add_child(second)
    with pytest.raises(K8sCdkError, match="b => a => b"):
        second.add_child(first)
    assert (first.outbound, second.inbound, second.outbound) == ([second], [first], [])


MISTAKES = {
    "same id": (lambda app: Construct(app, "web"), r"already has a child 'web', made at .*test_tree.py:\d+"),
    "no id": (lambda app: Construct(app, ""), "needs an id"),
    "no scope": (lambda app: Construct("web", "x"), "is a str with no place in the tree"),
    "missing child": (lambda app: app.node.find_child("wep"), "did you mean 'web'"),
    "missing context": (lambda app: app.node.get_context("stage"), "synth -c stage=VALUE"),
    "late context": (lambda app: app.node.set_context("a", 1), "set context before"),
    "list of dependencies": (lambda app: app.node.add_dependency([app]), r"unpack it with \*"),
    "function as validation": (lambda app: app.node.add_validation(print), r"validate\(\) method"),
    "locked": (lambda app: app.node.lock() or nest(app, "web", "x"), "locked"),
    "short name": (lambda app: Names.to_dns_label(app, max_len=7), "no room for the hash"),
}


@pytest.mark.parametrize("case", MISTAKES)
def test_mistakes_name_the_users_line(case):
    app = App()
    Construct(app, "web")
    action, message = MISTAKES[case]
    with pytest.raises(K8sCdkError, match=rf"test_tree.py:\d+: .*{message}"):
        action(app)


# What cdk8s gives for each path.
NAMES = {
    "one word": (["shop"], {}, "shop", "shop"),
    "case": (["shop", "Web", "Frontend"], {}, "shop-web-frontend-c8f4a332", "shop-Web-Frontend-c8f4a332"),
    "default child": (["shop", "web", "Default"], {}, "shop-web-c80b2a96", "shop-web-c80b2a96"),
    "repeats": (["shop", "shop", "shop", "cart"], {}, "shop-cart-c82f0312", "shop-cart-c82f0312"),
    "foreign": (["shop", "Größe 日本語 (v2)"], {}, "shop-grev2-c8a7d2e4", "shop-Grev2-c8a7d2e4"),
    "shortened": (["shop", "Web", "Frontend"], {"max_len": 20}, "we-frontend-c8f4a332", "We-Frontend-c8f4a332"),
    "no hash": (["shop", "Web"], {"include_hash": False, "extra": ["TLS"]}, "shop-web-tls", "shop-Web-TLS"),
    "delimiter": (["shop", "web"], {"delimiter": "."}, "shop.web.c80b2a96", "shop.web.c80b2a96"),
}


@pytest.mark.parametrize("case", NAMES)
def test_names(case):
    path, options, dns_label, label_value = NAMES[case]
    scope = nest(App(), *path)
    assert (Names.to_dns_label(scope, **options), Names.to_label_value(scope, **options)) == (dns_label, label_value)


def test_the_legacy_hash_is_that_of_the_path(monkeypatch):
    monkeypatch.setenv("CDK8S_LEGACY_HASH", "1")
    assert Names.to_dns_label(nest(App(), "shop", "web")) == "shop-web-97375646"
