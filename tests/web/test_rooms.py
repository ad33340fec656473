import re
from pathlib import Path

import gridwright_web

MODULES = Path(gridwright_web.__file__).parent / "static" / "js"
ROOMS = ["lib", "compare", "rules", "sessions", "board", "ask", "exchange"]  # From the bottom up.


def imports_of(module):
    targets = re.findall(r"""(?:from|import)\s*\(?["'](\.[^"']+)["']""", module.read_text(encoding="utf-8"))
    return [(module.parent / target).resolve().relative_to(MODULES.resolve()) for target in targets]


def test_only_screens_import_a_screen_or_a_higher_room():
    assert {path.name for path in MODULES.iterdir()} == {*ROOMS, "main.js"}
    arrows = [(module, target) for module in MODULES.glob("*/*.js") for target in imports_of(module)]
    upward = [
        f"{module.relative_to(MODULES)} imports {target}"
        for module, target in arrows
        if "screens" in target.parts or target.parts[0] not in ROOMS[: ROOMS.index(module.parent.name) + 1]
    ]
    assert arrows
    assert upward == []
