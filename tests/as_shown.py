"""What a reader sees of play, as plain values that can be stored beside a release's files and compared later."""

from hazards_core.immortal_legacy.character import Character


def of_member(member):
    if not isinstance(member, Character):
        hurts = {key: getattr(member, key) for key in ("max_hp", "real_damage", "malaise", "fatigue", "exhaustion")}
        return {"name": member.name, **hurts, "items": [item.name for item in member.items]}
    return {
        "name": member.name,
        "hp": member.hp,
        "stages": member.stages,
        "marks": sorted([held.cause or "", held.count, held.lingering] for held in member.marks),
        "fate": member.fate,
        "died_of": member.died_of,
        "is_afflicted": bool(member.running),
    }


def of_party(party):
    return [of_member(member) for member in party.members]


def of_player(player):
    body = player.state
    return {
        "name": player.name,
        "hp": body.hp,
        "stages": body.tiring,
        "marks": sorted([mark.cause, mark.lingering] for mark in body.marks),
        "fate": body.fate,
        "dead": body.dead,
    }


def of_sitting(sitting):
    players = sitting.players
    if hasattr(players[0].state, "party"):  # a journey has one player for everyone
        trip = players[0].state
        state = {"days": trip.days, "dead": [each.dead for each in trip.party]}
        state["members"] = [of_member(member) for member in sitting.members]
    else:
        state = {"seats": [of_player(player) for player in players], "stock": dict(sitting.stock)}
    due = [
        [player.name, player.asking.request.name, player.asking.request.target] for player in players if player.asking
    ]
    return {"time": sitting.now, **state, "due": due, "lines": len(sitting.log)}


def of_odds(odds):
    """The first member's chances at the end, and their mean HP, stages, marks, MP lost and Fate if they live."""
    (member,) = odds.members
    end = member.end
    counts = (
        lambda body: body.hp,
        lambda body: body.tiring,
        lambda body: len(body.marks),
        lambda body: body.mp_lost,
        lambda body: body.fate,
    )
    means = [end.mean(lambda body, count=count: 0 if body.dead else count(body)) for count in counts]
    return [float(member.statuses()[status]) for status in ("conscious", "unconscious", "dead")] + means
