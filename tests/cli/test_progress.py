from trueink.cli.progress import progress_of


def test_a_run_with_nothing_to_do_shows_no_progress(capsys):
    with progress_of("Auditing") as progress:
        progress(0, 0)
        assert capsys.readouterr().err == ""
        progress(1, 4)
    assert capsys.readouterr().err == "Auditing 25%: 1/4 rows\n"
