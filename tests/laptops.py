"""Several journals that swap exports."""

import io
import json
from contextlib import ExitStack, closing, contextmanager

from gridwright.importing.plays import Hints
from gridwright.journal.journal import Journal
from gridwright.playtest import exports, imports
from gridwright.playtest.bench import Bench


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


def shared(bench):
    """All that a journal exports, less what is local: numbers, slugs, order, and what undone imports left."""
    content = json.loads(exported(bench))
    rules = [it["rules_id"] for it in content["snapshots"]]
    uids = {it["slug"]: it["uid"] for it in content["rule_sets"]}

    def common(record, **local):
        return record | {"snapshot": rules[record["snapshot"]]} | local

    sessions = {
        it["uid"]: common(it, id=0, version=0, turn_notes=sorted(it["turn_notes"], key=str))
        for it in content["sessions"]
        if "/undone-" not in it["uid"]
    }
    return {
        "sessions": sessions,
        "boards": {uid: board for uid, board in content["boards"].items() if uid in sessions},
        "rule_sets": {
            it["uid"]: common(it, slug="", former_slugs=[], parent=uids.get(it["parent"]))
            for it in content["rule_sets"]
            if "/undone-" not in it["uid"]
        },
        "tweaks": {it["key"]: it["text"] for it in content["tweaks"]},
        "paper_games": {it["name"]: (it["title"], it["wins"]) for it in content["paper_games"]},
        "same_rules": {
            rules[it["words"]]: rules[it["coded"]] for it in content["same_rules"] if it["coded"] is not None
        },
    }
