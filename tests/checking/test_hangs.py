import pytest

from gridwright import Bot, Registry, hookimpl
from gridwright.checking.conformance import check
from gridwright.engine.loading import watching
from gridwright.testing import assert_conforms, play
from gridwright_shape_wars import game
from tests.support.everything import variant, with_variants
from tests.support.stuck import trap
from tests.support.waiting import until


@pytest.mark.parametrize("manner", ["spins", "waits"])
def test_a_hang_is_a_fault_with_its_hook_and_the_actions_that_reach_it(monkeypatch, manner):
    with trap(monkeypatch, manner) as hang:
        faulty = variant("faulty", after_action=lambda state: hang() if len(state.placed) == 2 else None)
        plugins = Registry([game, faulty])
        (fault,) = check("faulty", plugins).faults
        assert (fault.kind, [it.split()[0] for it in fault.actions]) == ("hang", ["roll", "place"] * 2)
        until(lambda: manner == "waits" or not hang.inside)
        with pytest.raises(AssertionError, match=r"(?s)It hangs: the plugin faulty .* after_action hook.*To get there"):
            assert_conforms("faulty", plugins)
    assert len(play(fault.rules, *fault.actions, plugins=plugins)[1].placed) == 2


def test_a_bot_that_hangs_is_a_fault(monkeypatch):
    class Slow(Bot):
        name = "slow"

        def choose(self, rules, seen, rng):
            hang()

    bots = type(game)("thinker")
    bots.bots = hookimpl(specname="bots")(lambda: [Slow])
    with trap(monkeypatch, "spins") as hang:
        (fault,) = check("thinker", with_variants(bots)).faults
    assert (fault.kind, "its bot slow" in fault.message, bool(fault.actions)) == ("hang", True, True)


def test_a_hook_that_yields_for_ever_is_stopped_before_it_fills_the_memory(monkeypatch):
    def describe():
        while True:
            yield object()

    with trap(monkeypatch, "spins"):
        monkeypatch.setattr("gridwright.checking.conformance.LONGEST_CALL_IN_SECONDS", 3)
        monkeypatch.setattr(watching, "_MOST_NEW_OBJECTS", 10_000)
        (fault,) = check("faulty", Registry([game, variant("faulty", describe=describe)])).faults
    assert "describe hook" in fault.message
    assert "after 0 seconds" in fault.message
