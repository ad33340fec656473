"""Several journals that swap exports."""

import io
import json
from contextlib import ExitStack, closing, contextmanager

from gridwright.exchange import exports, imports
from gridwright.importing.plays import Hints
from gridwright.journal.journal import Journal
from gridwright.journal.records import Belief, BeliefFigure, BeliefTest, Exploit, digest
from gridwright.playtest.bench.bench import Bench


@contextmanager
def opening(folder, plugins):
    """Gives a function that opens a bench on the journal with this name."""
    with ExitStack() as stack:
        yield lambda name: stack.enter_context(closing(Bench(Journal(folder / f"{name}.db"), plugins)))


def exported(bench, kind="json"):
    exports.export(bench, kind, out := io.BytesIO())
    return out.getvalue()


def send(source, to, **options):
    """Import an export, or another bench's."""
    data = source if isinstance(source, bytes) else exported(source)
    report = imports.import_file(to, "theirs.json", data, Hints(), **options)
    assert report.error is None
    return report


def an_exploit(bench, title="Corner first", actions=("roll 2",), **more):
    return Exploit(title, bench.snapshot("shape-wars:bare"), 2, actions, "hunt", **more)


def a_belief(bench, rules="shape-wars", above=0.5, **more):
    snapshot = bench.snapshot(rules)
    return Belief(digest(snapshot.spec, str(above)), snapshot, "first_mover", 2, above, **more)


def a_test(verdict="unclear", **more):
    """Sample data: no games were played for it."""
    figure = BeliefFigure("greedy", 20, 20, 0.55, 0.25, 0.8, 0, verdict)
    return BeliefTest(verdict, "sample", "First mover wins", "rate", "", (figure,), **more)


def shared(bench):
    """All that a journal exports, less what is local: numbers, slugs, order, metric revisions, undone imports."""
    content = json.loads(exported(bench))
    rules = [it["rules_id"] for it in content["snapshots"]]
    uids = {it["slug"]: it["uid"] for it in content["rule_sets"]}

    def common(record, **local):
        return record | {"snapshot": rules[record["snapshot"]]} | local

    sessions = {
        it["uid"]: common(it, id=0, version=0, metrics_revision=0, turn_notes=sorted(it["turn_notes"], key=str))
        for it in content["sessions"]
        if not it["undone"]
    }
    return {
        "sessions": sessions,
        "boards": {uid: board for uid, board in content["boards"].items() if uid in sessions},
        "rule_sets": {
            it["uid"]: common(it, slug="", former_slugs=[], parent=uids.get(it["parent"]))
            for it in content["rule_sets"]
            if not it["undone"]
        },
        "exploits": sorted((common(it, created_at="") for it in content["exploits"]), key=str),
        "beliefs": {
            it["uid"]: common(it, created_at="", than=None if it["than"] is None else rules[it["than"]])
            for it in content["beliefs"]
        },
        "questions": {
            (question["game"], question["name"]): (question["text"], question["retired"])
            for question in content["questions"]
            if not question["undone"]
        },
        "tweaks": {it["key"]: it["text"] for it in content["tweaks"]},
        "paper_games": {it["name"]: (it["title"], it["wins"], it["removed"]) for it in content["paper_games"]},
        "same_rules": {
            rules[it["words"]]: rules[it["coded"]] for it in content["same_rules"] if it["coded"] is not None
        },
    }
