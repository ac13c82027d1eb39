"""The workshop and a restore say what is so, once, and of whom."""

import pytest

from hazards_core import samples
from hazards_core.analysis.shift import Shift
from hazards_core.engine.chance import Chance
from workbook.ui.links import link

from .reader import Reader
from .test_lasting import backup, press

RULE = "hazard.events"


def begun(line, store=None):
    return Reader("workshop", store).act("blank").act("line", RULE, line)


def check(reader, number, **keys):
    for key, value in keys.items():
        reader.set(f"{RULE}.{number}.{key}", value)
    return reader


def trap():
    reader = check(begun("Time without air").act("line", RULE, "A check"), 2, skill="might", dl=15, repeat="1 round")
    return reader.act("line", f"{RULE}.2.on_success", "Reach the air")


def notes(reader):
    return " ".join(reader.page.context["caveats"])


def test_a_trap_with_no_way_out_kills_the_hardiest():
    reader = begun("Time without air", {"character": samples.CHARACTERS["veteran"].write()})
    assert "as the Veteran, you are certain to die" in reader.headline


@pytest.mark.parametrize(
    ("line", "lasts"), [("Time without air", None), ("Days without water", None), ("March ten hours a day", "10 hours")]
)
def test_a_spell_lasts_as_long_as_its_hazard_and_its_length_is_in_its_line(line, lasts):
    page = begun(line).page
    assert page.entered.get(f"{RULE}.1.lasts") == lasts
    assert "lasts" in dict(page.rule.blanks(f"{RULE}.1")).values()


def test_one_who_gets_free_and_rolls_on_is_not_called_over():
    reader = check(trap(), 2, failure="")
    assert reader.headline.endswith("may go on, but nothing more can change after 56 rounds.")
    assert "still going on" not in notes(reader)
    assert "Stop repeating on" in notes(reader)
    assert "too small to compare" in reader.text
    assert "Stop repeating on" in notes(Reader(link("ordeal", reader.page.context["trial"])).wait())
    assert "all over within" in check(reader, 2, stop_on="success").headline
    assert "Stop repeating on" not in notes(reader)


def test_an_endless_check_makes_one_statement():
    reader = check(begun("A check"), 1, skill="vitality", dl=8, repeat="1 day").wait()
    assert "goes on, but nothing more is likely to change" in reader.headline
    assert "all over" not in reader.headline
    assert "still going on" not in notes(reader)


def test_a_change_too_small_to_show_has_no_direction():
    scenario = Reader("workshop").page.context["trial"]

    def direction(before, after):
        return Shift(None, scenario.measure("death"), None, [Chance(before)], [Chance(after)], 0, scenario).direction

    assert (direction(5e-7, 1e-7), direction(5e-5, 1e-7)) == ("", "gentler")


def test_a_restore_says_what_each_thing_is_and_how_it_differs():
    reader = Reader("workshop").set("hazard.name", "Curse").act("shelve", "hazard")
    text = backup(reader)
    reader.set(f"{RULE}.1.dl", 3).act("replace").set("hazard.name", "Sealed").upload(text)
    shelf, work = sorted(reader.page.feedback.asked.listed, reverse=True)
    assert shelf == "“Curse”, on your shelf"
    assert work.startswith("Your work in")
    assert work.endswith("“Sealed” here, “Curse” in the backup; yours is newer")
    assert work in reader.text


def test_a_partys_file_says_how_a_member_differs():
    reader = Reader("party").act("enlist", "farmer")
    text = reader.download("toml")
    assert "5 HP here, full HP in the file" in reader.set("members.1.hp", 5).upload(text).text


@pytest.mark.parametrize("chapter", ["index", "party", "workshop"])
def test_work_that_was_just_restored_has_a_backup(chapter):
    text = backup(Reader("party").act("enlist", "farmer").visit("workshop").set("hazard.name", "Curse"))
    reader = Reader(chapter).upload(text)
    assert "restored has all of your work" in reader.text
    assert "may not have all" in reader.visit("workshop").set("hazard.name", "Hex").text
    assert "may not have all" in Reader("ordeal").set("scenario.title", "Mine").upload(text).text


def test_damage_suggests_a_backup():
    assert "If you have a backup" in Reader("workshop", {"work:workshop": "{"}).text


def test_a_changed_link_becomes_the_work_of_a_reader_who_has_none():
    reader = press(Reader(press(Reader("hunger"), "Wait a day").link), "Wait a day")
    left = reader.page.document()
    assert (reader.visit("hunger").page.document(), reader.page.persistence.other_works()) == (left, [])


def test_starting_from_nothing_is_announced():
    assert Reader("workshop").act("blank").reply["say"].startswith("Nothing happens yet")


def test_a_trap_that_cannot_kill_still_names_its_death_marks():
    reader = Reader("workshop").act("blank").act("line", "hazard.events", "Time without air")
    odds = reader.set("hazard.usually", "51 rounds").page.context["trial"].odds()
    assert (odds.dead.possible, f"up to {max(odds.members[0].marks)} Death Marks" in reader.headline) == (False, True)


def test_a_failure_keeps_its_cost_when_a_success_gains_an_event():
    reader = Reader("workshop").act("blank").act("line", "hazard.events", "A check")
    reader.act("line", "hazard.events.1.on_success", "Reach the air")
    assert reader.page.inputs.hazard.events[0].cost == "stage"


def test_work_that_is_restored_whole_counts_as_backed_up():
    reader = Reader("falling").set("height", 70)
    text = backup(reader)
    reader.set("height", 80).upload(text).act("restore", "replace")
    assert (reader.page.inputs.height, "has all of your work" in reader.reload().text) == (70, True)
