"""A choice with no code, and which score to raise."""

from hazards_core import dumps, example

from .reader import Reader

STAIRS = "Jump, or take the stairs"
GO, STAY = (f"scenario.events.1.options.{number}" for number in (1, 2))


def blank():
    return Reader("ordeal.ipynb").act("clear")


def shelved():
    reader = Reader("workshop.ipynb").act("blank").set("hazard.name", "mill").act("line", "hazard.events", STAIRS)
    return reader.act("shelve", "hazard")


def test_a_gm_builds_a_choice_from_the_menu_and_reads_each_option():
    reader = Reader("ordeal.ipynb", shelved().store).act("clear").act("event", "A choice").unfold(GO).unfold(STAY)
    assert ["from_menu", f"{GO}.events"] in reader.form.buttons
    reader.set(f"{GO}.name", "Leap <b>").act("from_menu", f"{GO}.events", "Fall").set(f"{GO}.events.1.height", "300")
    reader.act("from_menu", f"{STAY}.events", "shelf: mill").wait()
    lives = reader.page.context["odds"].dead.opposite
    assert f"Leap <b>: 0% lives Wait: {lives} lives" in reader.text
    assert "Leap <b>" not in reader.html
    assert "If “Wait”: Mill" in reader.text
    assert reader.act("remove", f"{STAY}.events.1").page.inputs.scenario.hazards == ()


def test_editing_a_ready_made_choice_leaves_the_menu_as_it_was():
    blank().act("event", "One meal left").set("scenario.events.2.options.1.most", "5")
    assert blank().act("event", "One meal left").page.inputs.scenario.events[1].options[0].most == 1


def test_one_meal_left_brings_hunger_unless_there_is_some():
    reader = blank().act("event", "One meal left").wait()
    assert "The choice, after 1 day Eat: 2.5% lives Wait: 42% lives best" in reader.text
    events = blank().act("event", "Days without food").act("event", "One meal left").page.inputs.scenario.events
    assert [each.do for each in events] == ["start", "choose"]


def test_an_ordeal_grows_to_hold_its_options():
    reader = blank().set("scenario.until", "0 rounds").act("event", STAIRS)
    assert reader.page.inputs.scenario.until == 2
    reader.act("from_menu", f"{GO}.events", "Days without food")
    assert reader.headline.startswith("After 5 days")


def test_the_workshop_has_a_choice_after_a_check_as_sentences():
    choice = "hazard.events.1.on_failure.1"
    reader = Reader("workshop.ipynb").act("blank").act("line", "hazard.events", "A check")
    reader.act("line", "hazard.events.1.on_failure", "A choice").act("line", f"{choice}.options.1.events", "Damage")
    reader.act("add", f"{choice}.options").set(f"{choice}.options.2.most", "2").wait()
    assert "On a failure, choose one (Do it: take 1d6 damage; Wait, at most 2 times; Another way)." in reader.text
    assert "The chance that it comes up then is 50%" in reader.text
    reader.act("remove", f"{choice}.options.3")
    assert ["remove", f"{choice}.options.1"] not in reader.form.buttons
    assert "Two options have this name" in reader.set(f"{choice}.options.2.name", "do it").text


def test_a_stop_in_an_option_follows_its_renamed_cause():
    lines = "hazard.events.2.options.1.events"
    reader = Reader("workshop.ipynb").act("blank").act("line", "hazard.events", "A Death Mark")
    reader.set("hazard.events.1.what", "hex").act("line", "hazard.events", "A choice").act("line", lines, "cause: hex")
    assert reader.set("hazard.events.1.what", "curse").page.entered.get(f"{lines}.1.what") == "curse"


def test_a_meal_left_in_the_workshop_has_an_end():
    reader = Reader("workshop.ipynb").act("blank").act("line", "hazard.events", "One meal left").wait()
    assert "between" not in reader.headline


def test_a_shelved_choice_is_on_the_sheet():
    assert "Jump: fall 50 ft" in Reader("sheet.ipynb", shelved().store).wait().text


def test_another_game_has_a_choice_in_its_workshop(delve):
    reader = Reader("workshop.ipynb").act("game", "delve").act("line", "hazard.events", "A choice")
    reader.act("line", "hazard.events.1.options.1.events", "A wound").set(
        "hazard.events.1.options.1.events.1.wounds", "10"
    )
    assert "Do it: 0% lives Wait: 100% lives best" in reader.wait().text


def raise_button(reader):
    return next(button for button in reader.unfold("raising").wait().form.buttons if button[0] == "raise")


def test_scores_are_weighed_only_while_the_fold_is_open(monkeypatch):
    monkeypatch.setattr("workbook.timeline.raising.raising", None)
    reader = Reader("ordeal.ipynb").wait()
    assert "Which score should I raise?" in reader.text
    assert "Which score" not in reader.download("html")


def test_a_search_that_is_too_long_says_so_in_its_fold(monkeypatch):
    monkeypatch.setattr("hazards_core.analysis.raising.USUAL", 0)
    monkeypatch.setattr("hazards_core.engine.question.DEAREST_TRIAL", 0)
    reader = Reader("ordeal.ipynb").unfold("raising").wait()
    assert "This is too much to work out" in reader.text
    assert reader.page.error is None


def test_a_way_is_applied_gives_what_it_promised_and_can_be_undone():
    reader = Reader("ordeal.ipynb").set("raising.points", "2").set("raising.sort", "Skill ranks")
    before = reader.page.inputs.scenario
    button = raise_button(reader)
    assert "Raise Stamina ranks to 4. That takes the chance of living from 51% to 70%." in reader.text
    assert str(reader.act(*button).wait().page.context["odds"].dead.opposite) == "70%"
    assert reader.act("take_back").page.inputs.scenario == before


def test_raising_one_of_my_party_is_only_a_trial():
    reader = Reader("ordeal.ipynb").act("enlist").act("sample", "scholar").act("enlist").act("my_party")
    party = reader.page.character.party()
    _, words, scores = raise_button(reader.set("raising.who", "Scholar").set("raising.points", "1"))
    farmer, scholar = reader.act("raise", words, scores).sync().page.inputs.scenario.party
    assert (farmer, scholar.endurance) == (party.members[0], party.members[1].endurance + 1)
    assert reader.page.character.party() == party


def test_a_file_with_a_choice_opens_and_prints():
    reader = Reader("ordeal.ipynb").upload(dumps(example("jump-or-take-the-stairs"))).wait()
    assert "Jump: 57% lives, 52% conscious best in 61% of cases" in reader.text
    assert "4d6" in reader.download("html")
