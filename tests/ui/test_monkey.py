import logging

import pytest

from tests.support.monkey import Monkey


@pytest.mark.parametrize(("seed", "camera"), [(0, "0"), (1, "demo")])
def test_random_inputs_raise_nothing_and_reach_no_dead_end(new_visit, caplog, seed, camera):
    monkey = Monkey(new_visit(camera=camera, seed=seed), seed)
    for step in range(1, 751):
        monkey.step()
        if step % 250 == 0:
            monkey.go_home()
    assert [record for record in caplog.records if record.levelno >= logging.ERROR] == []
