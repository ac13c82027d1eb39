"""A designer keeps a variant, and hands notes on it to playtesters."""


def download(tab, button):
    with tab.page.expect_download() as started:
        tab.press(button)
    return started.value.suggested_filename, started.value.path().read_text(encoding="utf-8")


def test_house_rules_are_saved_as_a_variant_and_exported_as_notes(visit):
    tab = visit("house-rules").unfold("Hunger").type("First DL", "4")
    tab.follow(tab.page.get_by_role("link", name="Keep these as a variant").click)
    tab.type("Name", "Lean <years>").type("Reason", "Famine should be *slow*.").press("Save variant")
    tab.press("Back to the book").press("Our sample: Pack mules").page.reload()
    tab.settle().press("Lean <years>")
    assert tab.headline.startswith("Against the book, Lean <years> changes 2 of 38 hazards. Hunger moves most")

    name, markdown = download(tab, "Notes as Markdown")
    assert name == "Lean years - playtest notes.md"
    assert "> Famine should be \\*slow\\*." in markdown
    assert "- Now: After 1 day without food, roll Stamina against DL **4,**" in markdown
    assert "<h1>Lean &lt;years&gt;</h1>" in download(tab, "Notes as HTML")[1]

    stranger = visit(tab.link())
    assert (stranger.headline, "not saved" in stranger.text) == (tab.headline, True)
    assert "Your variants" not in tab.press("Remove Lean <years>").text
    assert "Your variants Lean <years>" in tab.press("Undo").text


def test_a_new_variant_rolls_two_dice(visit):
    tab = visit("variants").unfold("Start a new variant").press("New for Immortal Legacy").type("Name", "Bell curve")
    tab.unfold("Change rules by hand").unfold("Checks").type("Dice to roll", "2d6").press("Save variant")
    assert "| Checks: Dice to roll | d10 | 2d6 |" in download(tab, "Notes as Markdown")[1]
