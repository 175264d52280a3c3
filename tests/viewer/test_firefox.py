"""The main path, in the system's Firefox."""

from marionette_driver import By, Wait
from marionette_driver.errors import StaleElementException
from marionette_driver.keys import Keys
from support.browser import launch_firefox


def test_from_the_scenes_to_a_sample_its_twins_and_the_scores(bench, tmp_path):
    def shown(selector):
        return [each for each in firefox.find_elements(By.CSS_SELECTOR, selector) if each.is_displayed()]

    def until(condition, message):
        Wait(firefox, timeout=30, ignored_exceptions=StaleElementException).until(
            lambda _: condition(), message=message
        )

    def reads(selector, *texts):
        until(lambda: tuple(each.text for each in shown(selector)) == texts, f"{selector} should read {texts}")

    def click(selector):
        until(lambda: shown(selector), f"{selector} should show")
        shown(selector)[0].click()

    def press(*keys):
        actions = firefox.actions.sequence("key", "keyboard")
        for key in keys:
            actions.key_down(key).key_up(key)
        actions.perform()

    with launch_firefox(tmp_path) as firefox:
        firefox.set_window_rect(width=1360, height=900)
        firefox.navigate((bench.site / "index.html").as_uri())
        reads(".scene strong", "bars", "pie", "board", "faults", "maze")
        until(lambda: shown(".scene img")[0].get_property("naturalWidth"), "the thumbnail should load")
        press("/", *"coins")
        reads(".hit strong", "coin_count")
        click(".hit")
        click("#_differ")
        reads("#_count", "2 of 14 samples")
        click(".card")
        reads(".tile b", "1", "0", "1")
        reads(".member strong", "original", "counterfactual", "restyled")
        assert len(shown(".member .changed .line")) == 2

        click("#_to-overview")
        click(".scene[href*=pie]")
        click(".card")
        reads("#_answer", "B")
        (letter,), (ring,) = shown("#letter"), shown("#_truth .line")
        assert ring.rect["width"] > letter.rect["width"] > 5
        firefox.actions.sequence("pointer", "mouse", {"pointerType": "mouse"}).click(letter).perform()
        reads("[aria-selected] .name", "letter")
        before = letter.rect["width"]
        press("+")
        assert letter.rect["width"] > 1.4 * before
        press("h", Keys.ESCAPE)
        reads(".card strong", "marked_slice")
        firefox.go_back()
        reads("#_reveal", "Reveal this one")
        assert not shown("#_answer, #_tree")

        press("h")
        click("#_to-accuracy")
        reads(".of-all .accuracy b", "50%", "89%")
        click(".of-all .unreadable a")
        reads(".card strong", "no_option", "silent")
