"""Random programs write what cdk8s-plus-34 wrote for them. plus_programs.py says how to compare and record."""

import json

from plus_programs import RECORDED, RECORDED_SEEDS, digest, outcomes

CORRECTED = {
    **dict.fromkeys((73, 171, 296), "binds a role in a namespace to an account that has none, which is refused"),
    123: "allows a connection for which cdk8s-plus knows too few ports",
}


def test_each_program_has_its_recorded_outcome():
    ours, recorded = map(digest, outcomes("k8scdk", range(RECORDED_SEEDS))), json.loads(RECORDED.read_text())
    assert {seed for seed, outcome in enumerate(ours) if outcome != recorded[seed]} == CORRECTED.keys()
