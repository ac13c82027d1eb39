"""How long it takes to be whole again."""

from ..body import Body, Table
from ..hazards.sleep import nightly_hp, sleep_off_marks
from ..track import end_cause


def nights_to_recover(body: Body, table: Table) -> int | None:
    """Nights of sleep until HP is full and the track clear, if every cause ends now. None if never."""
    missing, nightly = table.character.full_hp(table.rules) - body.hp, nightly_hp(table.character)
    if body.dead or (missing and not nightly):
        return None
    for mark in {mark for mark in body.marks if not mark.lingering}:
        body = end_cause(body, table, mark, "drain.relief")
    nights = 0
    while body.marks:
        rested = sleep_off_marks(body, table)
        if rested == body:
            return None
        body, nights = rested, nights + 1
    return max(nights, -(-missing // nightly) if missing else 0, 1 if body.tiring else 0)
