"""Fifth edition at the table, on the static site."""


def test_a_fall_and_its_death_saves(host, phone):
    phone.visit(host.page("party")).choose("Game", "Fifth edition").press("Add Scout")
    phone.follow(phone.page.get_by_role("link", name="Go to the table").tap)
    phone.press("Do something to Scout").press("A fall…").type("Height", "80 ft").press("Do it now")
    phone.type("What the dice show", "30").until("dying: 0 passed, 0 failed")
    phone.until("60% lives")
    phone.press("I rolled 14").press("I rolled 1").until("dying: 1 passed, 2 failed")
    phone.page.get_by_role("button", name="Inspiration: reroll").tap()
    phone.settle().press("I rolled 10").press("I rolled 17").press("I rolled 2").until("stable, wakes in 2 hours")
    assert (
        "0 of 24 HP"
        in phone.go("Play", "Your party").choose("Game", "Fifth edition").until("stable, wakes in 2 hours").text
    )
