"""Which checks a form takes for something that a character does, and so cannot do while unconscious."""

from typing import Any

from ..ui.raw_inputs import RawInputs

# Our choice. Guard is among them because a check that is not made cannot be failed: acid would spare the unconscious.
PASSIVE_SKILLS = ("stamina", "vitality", "guard")


def is_an_act(skill: Any) -> bool:
    return skill is not None and skill not in PASSIVE_SKILLS


class ConsciousBoxes:
    """Keeps a check's "Only if conscious" in step with its skill, until the reader sets that box."""

    def __init__(self) -> None:
        self.chosen: list[dict[str, Any]] = []  # the entered checks themselves, since a path changes as lines move

    def before_setting(self, entered: RawInputs, path: str, typed: Any) -> None:
        above, _, key = path.rpartition(".")
        check = entered.get(above)
        if not isinstance(check, dict) or check.get("do") != "check" or any(check is each for each in self.chosen):
            return
        if key == "unaided":
            self.chosen.append(check)
        elif key == "skill" and bool(check.get("unaided")) == is_an_act(check.get("skill")):
            entered.put(f"{above}.unaided", is_an_act(typed) or None)
