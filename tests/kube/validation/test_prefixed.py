from k8scdk.base.issues import Code, Issue, prefixed


def test_prefixing_a_path_keeps_the_rest_of_an_issue():
    [issue] = prefixed(("spec", 0), [Issue(("name",), Code.BOUNDS, "is long", "cut it", "warning", too_large=True)])
    assert issue == Issue(("spec", 0, "name"), Code.BOUNDS, "is long", "cut it", "warning")
    assert issue.too_large
