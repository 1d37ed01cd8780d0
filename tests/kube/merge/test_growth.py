"""Work grows in step with the input. It is counted in lines of Python run, which no other load can change."""

import re
import sys

import pytest

from k8scdk import JsonPatch, Overlay, Testing, k8s, strategic_merge


def lines_run(job, size):
    count = 0

    def trace(frame, event, argument):
        nonlocal count
        count += 1
        return trace

    re.purge()
    earlier = sys.gettrace()
    sys.settrace(trace)
    try:
        job(size)
    finally:
        sys.settrace(earlier)
    return count


def in_container(**fields):
    return {"spec": {"containers": [{"name": "app", **fields}]}}


def env(numbers, **more):
    return [{"name": f"N{number}", **more} for number in numbers]


def pod(chart, name="web"):
    return k8s.KubePod(chart, name, metadata={"name": name}, **in_container(image="app", env=[]))


def one_long_list(size):
    stated = env(range(size // 2, 2 * size), value="x")
    patch = {"env": stated + env(range(size // 4), **{"$patch": "delete"}), "$setElementOrder/env": stated}
    strategic_merge({"apiVersion": "v1", "kind": "Pod", **in_container(env=env(range(size)))}, in_container(**patch))


def patches_on_one_list(size):
    web = pod(Testing.chart())
    for number in range(size):
        web.add_merge_patch(in_container(env=env([number])) | {"metadata": {"finalizers": [f"a/{number}"]}})
        web.add_json_patch(JsonPatch.add("/spec/priority", number))
    for number in range(size):
        web.add_merge_patch(in_container(env=env([number], **{"$patch": "delete"})))
    web.to_json()


def patches_ahead_of_a_rule(size):
    chart = Testing.chart()
    Overlay(chart, final=True).set_image("app", tag="2")
    web = pod(chart)
    for number in range(size):
        web.add_merge_patch({"spec": {"containers": [{"name": f"c{number}", "image": "app"}]}})
    web.to_json()


def an_overlay_for_each_object(size):
    chart = Testing.chart()
    for number in range(size):
        name = f"p{number:03}"
        pod(chart, name)
        Overlay(chart, name=(name, f"{name}.*", f"{name}|other{number}")[number % 3]).remove()
    Testing.synth(chart)


@pytest.mark.parametrize(
    "job", [one_long_list, patches_on_one_list, patches_ahead_of_a_rule, an_overlay_for_each_object]
)
def test_work_is_linear(job):
    job(4)
    assert lines_run(job, 240) < 8.3 * lines_run(job, 30)
