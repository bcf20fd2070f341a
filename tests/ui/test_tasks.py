import threading

import pytest
from PySide6.QtCore import QObject

from arbormark.errors import ArbormarkError
from arbormark_app.ui.tasks import Runner


@pytest.fixture
def runner(qapp):
    owner = QObject()
    runner = Runner(owner)
    yield runner
    runner.close()


def until_cancelled(progress):
    progress.step("Waiting", 1, 2)
    progress.cancelled.wait(10)
    progress.check()


def test_work_runs_elsewhere_and_lands_on_the_gui_thread(runner, qtbot):
    threads = []
    runner.queue(
        lambda _: threading.current_thread(), lambda it: threads.extend([it, threading.current_thread()])
    )
    qtbot.waitUntil(lambda: not runner.busy)
    assert [thread is threading.main_thread() for thread in threads] == [False, True]


def test_a_replaced_job_never_lands(runner, qtbot):
    landed = []
    runner.start(lambda _: "old", landed.append)
    runner.start(lambda _: "new", landed.append)
    qtbot.waitUntil(lambda: not runner.busy)
    assert landed == ["new"]


def test_progress_then_cancel(runner, qtbot):
    landed = []
    with qtbot.waitSignal(runner.stepped) as step:
        runner.start(until_cancelled, landed.append)
    runner.cancel()
    qtbot.waitUntil(lambda: not runner.busy)
    assert (step.args, landed) == (["Waiting", 1, 2], [])


def test_our_own_errors_are_passed_on_as_they_are(runner, qtbot):
    def fail(_):
        raise ArbormarkError("The disk is full.")

    with qtbot.waitSignal(runner.failed) as failure:
        runner.start(fail)
    assert failure.args == ["The disk is full."]


def test_a_job_that_is_replaced_during_its_delay_never_runs(runner, qtbot):
    ran = []
    runner.start(lambda _: ran.append("old"), delay=60)
    runner.start(lambda _: ran.append("new"))
    qtbot.waitUntil(lambda: not runner.busy)
    assert ran == ["new"]


def test_a_job_waits_until_the_gui_thread_has_finished_its_turn(runner, qtbot, monkeypatch):
    monkeypatch.setattr("arbormark_app.ui.precedence._LONGEST_SECONDS", 60)
    has_run = threading.Event()
    runner.start(lambda _: has_run.set())
    assert not has_run.wait(0.05)
    qtbot.waitUntil(has_run.is_set)


def test_a_job_goes_on_while_the_gui_thread_waits_for_it(runner):
    has_run = threading.Event()
    runner.start(lambda _: has_run.set())
    assert has_run.wait(10)
