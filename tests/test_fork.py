"""Data loaders fork their workers while other threads are making samples."""

import gc
import multiprocessing
import threading
from contextlib import contextmanager

import pytest

import trueink
from trueink.engine.collector import collector_paused
from trueink.picture import Outline, path

pytestmark = pytest.mark.filterwarnings("ignore:.*multi-threaded:DeprecationWarning")


def exit_code_of_forked(work):
    child = multiprocessing.get_context("fork").Process(target=work)
    child.start()
    child.join(30)
    child.kill()
    child.join()
    return child.exitcode


@contextmanager
def thread_held_in(work):
    """Runs `work(hold)` in a thread, which stays where it calls `hold` until the block ends."""
    held, released = threading.Event(), threading.Event()

    def hold():
        held.set()
        released.wait()

    thread = threading.Thread(target=work, args=[hold], daemon=True)
    thread.start()
    assert held.wait(30)
    try:
        yield
    finally:
        released.set()
        thread.join()


def test_a_child_generates_though_another_thread_was_working_out_a_cached_value():
    trueink.generate("code_output_label")

    def measure_a_disc(hold):
        class Held(type(path(Outline.ellipse((9, 9), 5), "#000000"))):
            def __getattribute__(self, name):
                if name not in ("box", "__dict__", "__class__"):
                    hold()
                return super().__getattribute__(name)

        disc = path(Outline.ellipse((9, 9), 5), "#000000")
        object.__setattr__(disc, "__class__", Held)
        return disc.box

    with thread_held_in(measure_a_disc):
        assert exit_code_of_forked(lambda: trueink.generate("code_output_label", 1)) == 0


def test_a_child_collects_garbage_though_another_thread_had_paused_that():
    def pause(hold):
        with collector_paused():
            hold()

    def assert_collecting():
        assert gc.isenabled()

    with thread_held_in(pause):
        assert not gc.isenabled()
        assert exit_code_of_forked(assert_collecting) == 0
    assert gc.isenabled()


def test_a_collector_that_the_user_turned_off_stays_off():
    def assert_resting():
        assert not gc.isenabled()

    gc.disable()
    try:
        with collector_paused():
            assert exit_code_of_forked(assert_resting) == 0
        assert_resting()
    finally:
        gc.enable()
