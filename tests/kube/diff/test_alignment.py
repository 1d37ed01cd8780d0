from hypothesis import given
from hypothesis import strategies as st

from k8scdk.kube.diff.alignment import differing_ranges

RUNS = st.lists(st.tuples(st.integers(0, 5), st.integers(1, 60)), max_size=12)
SEQUENCES = RUNS.map(lambda runs: [item for item, count in runs for _ in range(count)]) | st.lists(st.integers(0, 30))


@given(SEQUENCES, SEQUENCES)
def test_the_ranges_turn_the_old_into_the_new(old, new):
    result = list(old)
    for was, now in reversed(list(differing_ranges(old, new))):
        result[was.start : was.stop] = new[now.start : now.stop]
    assert result == new


def test_edits_in_a_long_repetitive_text_stay_small():
    old = [number % 7 for number in range(3000)]
    new = [*old[:500], "added", *old[500:2500], *old[2501:]]
    assert list(differing_ranges(old, new)) == [
        (range(500, 500), range(500, 501)),
        (range(2500, 2501), range(2501, 2501)),
    ]
