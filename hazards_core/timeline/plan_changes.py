"""What differs between two plans of one journal, in words for its log."""

from typing import Any

from hazards_core.engine.values import replace
from hazards_core.schema.records import Input, inputs_of, slots_of

UNSAID = ("until", "hazards", "house_rules")  # how long a plan lasts needs no remark


def changes_between(before: Any, after: Any) -> list[str]:
    book, rules = after.book, (before.house_rules, after.house_rules)
    shown = ((key, [book.show(key, each) for each in rules]) for key in {**dict(rules[0]), **dict(rules[1])})
    changes = [f"“{book.name(key)}” goes from {old} to {new}" for key, (old, new) in shown if old != new]
    names = {member.id: member.name for member in after.party}
    renamed = (each for each in before.party if each.name and names.get(each.id, each.name) != each.name)
    changes += [f"{each.name} is now called {names[each.id]}" for each in renamed]
    before = replace(before, party=tuple(replace(each, name=names.get(each.id, each.name)) for each in before.party))
    for key, (field, _) in slots_of(type(after)).items():
        old, new = getattr(before, key), getattr(after, key)
        if old != new and key not in UNSAID:
            was, now = _inputs_under(key, before), _inputs_under(key, after)
            said = _edited(was, now, "path") if _is_one_edit(old, new) else _listed(was, now)
            changes += said or [field.label]
    return changes


def _inputs_under(key: str, plan: Any) -> list[Input]:
    return [each for each in inputs_of(plan) if each.path.split(".")[0] == key]


def _is_one_edit(old: Any, new: Any) -> bool:
    """Whether one record of a list was edited where it stands, so that a new heading does not make it another."""
    if not isinstance(old, tuple) or len(old) != len(new):
        return False
    pairs = [(one, other) for one, other in zip(old, new, strict=True) if one != other]
    return len(pairs) == 1 and len({(type(each), getattr(each, "id", "")) for each in pairs[0]}) == 1


def _listed(was: list[Input], now: list[Input]) -> list[str]:
    old, new = (dict.fromkeys(each.label.rpartition(": ")[0] for each in inputs) for inputs in (was, now))
    return [
        *(f"“{owner}” is removed" for owner in old if owner and owner not in new),
        *(f"“{owner}” is added" for owner in new if owner and owner not in old),
        *_edited(was, now, "label"),
    ]


def _edited(was: list[Input], now: list[Input], by: str) -> list[str]:
    later = {getattr(each, by): each for each in now}
    pairs = ((old, later[getattr(old, by)]) for old in was if getattr(old, by) in later)
    return [
        f"“{old.label}” goes from {old.field.show(old.value)} to {new.field.show(new.value)}"
        for old, new in pairs
        if old.value != new.value
    ]
