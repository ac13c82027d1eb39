"""Links and files under `hazards serve`, which is everyone's."""

from workbook.ui.links import link

from .sharing import CLIPBOARD, copy_link


def test_a_hubs_link_opens_here_too_and_is_copied_with_no_warning(visit, server):
    tab = visit(link("falling", height=70).replace("#", "?"), **CLIPBOARD)
    assert "From 70 ft" in tab.headline
    shared, message = copy_link(tab)
    assert shared.startswith(server.page("falling.ipynb#s="))
    assert message == "Link copied."


def test_open_file_lets_any_file_be_picked_and_refuses_what_is_no_scenario(visit):
    """An iPhone greys out a TOML file if the picker names types."""
    tab = visit("falling")
    picker = tab.page.get_by_label("Open file")
    assert picker.get_attribute("accept") is None
    picker.set_input_files({"name": "photo.jpg", "mimeType": "image/jpeg", "buffer": b"\xff\xd8\xff\xe0"})
    tab.page.get_by_text("That file was not opened").first.wait_for()
