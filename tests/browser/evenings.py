"""Three evenings with one party, which every host must play alike."""


def seats(tab):
    return [" ".join(text.split()) for text in tab.page.locator(".hz-seat-line, .hz-seat-tags").all_inner_texts()]


def hp(tab):
    """Each name at the table, with their HP, or None for the dead."""
    return {
        seat.locator(".hz-seat-line > :first-child").inner_text(): next(
            map(int, seat.locator(".hz-seat-hp b").all_inner_texts()), None
        )
        for seat in tab.page.locator(".hz-seat").all()
    }


def hurt(tab, name, damage):
    return tab.press(f"Do something to {name}").type("HP, as -5, -2d6 or +3", f"-{damage}")


def stored(tab):
    return tab.page.evaluate("JSON.stringify(Object.entries(localStorage).sort())")


def unfolded(tab, words):
    fold = tab.page.locator("main details", has=tab.page.locator("summary", has_text=words)).first
    return tab if fold.get_attribute("open") is not None else tab.unfold(words)


def three_evenings(tab, seen=lambda tab, name: None):
    """`tab` is at the party's page, with nothing stored. `seen` is told of each screen that is worth a look."""
    tab.press("Add Farmer").press("Add Scholar").press("Add Veteran")
    tab.follow(tab.page.get_by_role("link", name="Go to the table").tap)
    unfolded(tab, "Who is at the table").press("Veteran leaves the table").press("Close")
    first = hurt(hurt(tab, "Farmer", 10), "Scholar", 2).link()

    unfolded(tab, "This evening").press("Begin a new evening").press("Close")
    hurt(tab, "Scholar", 99)
    unfolded(tab, "Who is at the table").press("Your party's Veteran").press("Scholar leaves the table")
    tab.go("Play", "Your party").unfold("Name and scores").type("Name", "Ana").go("Play", "The table")
    assert hp(hurt(tab, "Ana", 5)) == {"Ana": 15, "Veteran": 30}
    seen(tab, "second")

    before = stored(tab)
    tab.page.goto("about:blank")
    assert hp(tab.visit(first).until("This is only being read")) == {"Farmer": 20, "Scholar": 28}
    seen(tab, "record")
    assert (hp(tab.press("Back to my table").reload()), stored(tab)) == ({"Ana": 15, "Veteran": 30}, before)

    tab.go("Play", "Ordeals").press("Clear the timeline").press("Use my party, as they are now")
    tab.choose("Add an event", "Plain damage").press("Add: add an event").type("When", "3 hours")
    seen(tab, "ordeal")
    tab.follow(tab.button("Take it to the table").tap)
    seen(tab, "ready")
    tab.press("Begin").press("Now…").press("Everyone").press("A night's sleep")
    assert "night interrupted, 5 hours to go" in seats(tab)[1]
    seen(tab, "night")
    assert hp(tab.press("Veteran gives up the night").press("Sleep on")) == {"Ana": 11, "Veteran": 20}

    text = tab.go("Play", "Your party").text
    seen(tab, "party")
    assert [words in text for words in ("11 of 30 HP", "Dead of injury", "20 of 30 HP")] == [True] * 3
