import random

from profiles.history.runs import count_positions, difference, has_position, united


def runs_of(positions):
    return united([((position, position + 1),) for position in positions])


def test_runs_behave_as_sets_do():
    chance = random.Random(23)
    for _ in range(300):
        one, other = ({n for n in range(25) if chance.random() < share} for share in (chance.random(), chance.random()))
        assert difference(runs_of(one), runs_of(other)) == runs_of(one - other)
        assert united([runs_of(one), runs_of(other)]) == runs_of(one | other)
        assert {n for n in range(-1, 27) if has_position(runs_of(one), n)} == one
        assert count_positions(runs_of(one)) == len(one)
