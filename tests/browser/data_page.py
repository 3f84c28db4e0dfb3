"""Put data into a visitor's run through the Data page."""

from playwright.sync_api import expect

from tests.browser.driver import choose, press, settle, visit

_UPLOADS = {
    "corpus": "Upload a corpus",
    "gold": "Upload a gold standard",
    "targets": "Upload a target list",
}


def upload(page, kind, files):
    """Upload a "corpus", "gold" or "targets", and wait until the page has read it."""
    box = page.get_by_test_id("stFileUploader").filter(has_text=_UPLOADS[kind])
    old = box.element_handle()
    box.locator("input[type=file]").set_input_files(files)
    old.wait_for_element_state("hidden")  # The box is replaced by an empty one.
    settle(page)


def load_data(page, corpus=None, gold=None, targets=None, *, no_gold=False, **choices):
    """Upload files, and make every page use them. The corpus may be stimuli, or a list of files.

    ``choices`` are options of the sidebar's select boxes, such as ``language="French"``.
    """
    visit(page, "/Data")
    for kind, files in (("corpus", corpus), ("gold", gold), ("targets", targets)):
        if files:
            upload(page, kind, files)
    for label, option in choices.items():
        choose(page, label.replace("_", " ").capitalize(), option)
    if no_gold:
        press(page, "No gold")
    assert not page.get_by_role("alert").all_inner_texts()
    press(page, "Use this data")
    expect(page.get_by_text("Every page uses this data.")).to_be_visible()
