import unicodedata
from collections.abc import Sequence
from pathlib import Path

import pytest
from support.command import run
from support.stored import CHEAP_TASK, OTHER_TASK, TASK

import trueink
from trueink.dataset.planning.choices import pins_of
from trueink.dataset.planning.recipe import load_recipe
from trueink.dataset.planning.recipe_file import STARTERS
from trueink.engine.registry import find

CLEAN = """name = "Données d'été"
seed = 5
levels = [1, 2]

[splits]
train = 6
"validación" = 2

[[tasks]]
task = "code_output_label"
weight = 2.5
params = { theme = "paper" }

[[tasks]]
task = "*__output_code_match_label"
level = 5
splits = ["train"]
"""
SPLITS = "[splits]\ntrain = 4\n"
ENTRY = f'{SPLITS}[[tasks]]\ntask = "code_output_label"\n'


def loaded(tmp_path, data, **flags):
    file = tmp_path / "recette d'été.toml"
    file.write_bytes(data)
    return load_recipe(file, **flags)


def test_a_recipe_names_every_task_with_its_settings(tmp_path):
    recipe = loaded(tmp_path, CLEAN.encode())
    assert (recipe.name, recipe.seed, recipe.splits) == ("Données d'été", 5, {"train": 6, "validación": 2})
    assert [tuple(vars(source).values()) for source in recipe.tasks] == [
        (TASK, 2.5, [1, 2], {"theme": "paper"}, ["train", "validación"], []),
        (OTHER_TASK, 1, [5], {}, ["train"], []),
    ]


@pytest.mark.parametrize(
    "data",
    [
        CLEAN.replace("\n", "\r\n").encode("utf-8-sig"),
        CLEAN.replace("\n", "\r").encode(),
        CLEAN.replace(" ", "\N{NO-BREAK SPACE}").encode(),
        CLEAN.encode("utf-16"),
        CLEAN.encode("cp1252"),
        unicodedata.normalize("NFD", CLEAN).encode(),
        CLEAN.replace("[splits]", "\n\n[Splits]").replace("weight", "WEIGHT").replace("code_out", "Code_Out").encode(),
    ],
    ids=["bom-crlf", "cr", "nbsp", "utf-16", "ansi", "decomposed", "letter-case"],
)
def test_a_recipe_as_editors_save_it_reads_like_a_clean_one(tmp_path, data):
    assert loaded(tmp_path, data) == loaded(tmp_path, CLEAN.encode())


def test_flags_override_the_file(tmp_path):
    recipe = loaded(tmp_path, CLEAN.encode(), seed=0, level=4, count=9)
    assert (recipe.seed, recipe.splits) == (0, {"train": 9})
    assert [source.levels for source in recipe.tasks] == [[4], [4]]
    assert [source.task for source in loaded(tmp_path, CLEAN.encode(), tasks=[OTHER_TASK]).tasks] == [OTHER_TASK]


def test_exclude_holds_tasks_out_at_the_top_and_in_an_entry(tmp_path):
    text = f"""exclude = "Code_Output_Label"
        {SPLITS}
        [[tasks]]
        task = ["{TASK}", "{OTHER_TASK}", "{CHEAP_TASK}"]
        exclude = ["symbolic"]
        [[tasks]]
        task = ["{TASK}", "{OTHER_TASK}"]"""
    assert [source.task for source in loaded(tmp_path, text.encode()).tasks] == [CHEAP_TASK, OTHER_TASK]


def test_a_split_may_bear_the_name_of_a_key_that_came_later(tmp_path):
    splits = loaded(tmp_path, b"[splits]\ntwins = 2\ndisjoint = 3\nexclude = 4").splits
    assert splits == {"twins": 2, "disjoint": 3, "exclude": 4}


def test_a_parameter_is_drawn_from_a_list_or_from_all_but_some(tmp_path):
    fonts = list(find(TASK).axes["font"].at(3))
    text = f'{ENTRY}params = {{ theme = ["paper", "snow"], font = {{ not = ["{fonts[0]}"] }} }}'
    (source,) = loaded(tmp_path, text.encode()).tasks
    drawn = {tuple(pins_of(TASK, source.params, seed, 3).values()) for seed in range(300)}
    assert drawn == {(font, theme) for font in fonts[1:] for theme in ("paper", "snow")}


def test_leaving_a_value_out_keeps_to_the_level_while_it_has_others():
    listed = {name: axis for name, axis in find(TASK).axes.items() if isinstance(axis.allowed, Sequence)}
    name, axis = next((name, axis) for name, axis in listed.items() if len(axis.at(1)) < len(axis.allowed))
    usual = set(axis.at(1))
    others = set(axis.allowed) - usual
    for left_out, expected in (([min(others)], usual), (list(usual), others)):
        assert {pins_of(TASK, {name: {"not": left_out}}, seed, 1)[name] for seed in range(200)} == expected


def test_a_task_named_twice_by_flags_counts_once():
    assert load_recipe(tasks=["symbolic", TASK]) == load_recipe(tasks=["symbolic"])


@pytest.mark.parametrize("file", sorted(STARTERS.glob("*.toml")), ids=lambda file: file.stem)
def test_each_starter_loads_by_name_and_has_its_tasks(file):
    selector = {"demo": "*", "broad": "suite:broad"}.get(file.stem.partition("_")[0], "suite:core")
    recipe, tasks = load_recipe(Path(file.stem)), trueink.list_tasks(selector)
    assert {source.task for source in recipe.tasks} == set(tasks)
    assert max(recipe.splits.values()) >= len(tasks), "each task must have a row"


@pytest.mark.parametrize(
    ("text", "words"),
    [
        (f"sed = 1\n{SPLITS}", "Unknown key 'sed'. Did you mean 'seed'?"),
        (f"seed = 1\nSeed = 2\n{SPLITS}", "seed is given twice"),
        (f"seed = {2**53}\n{SPLITS}", "seed must be"),
        (f"name = 3\n{SPLITS}", "name must be a string"),
        (f"shard_size = 0\n{SPLITS}", "shard_size must be"),
        (f"level = 1\nlevels = [2]\n{SPLITS}", "Both level and levels"),
        (f"tasks = []\n{SPLITS}", "No task was named"),
        (f"tasks = [3]\n{SPLITS}", "tasks entry 1: Expected a table"),
        (f'tasks = ["symbolik"]\n{SPLITS}', "Did you mean 'symbolic'?"),
        (f'tasks = ["nothing*"]\n{SPLITS}', "No task matches 'nothing*'"),
        ("", "needs a [splits] table"),
        ("[splits\n", "not valid TOML"),
        ("a = " + "[" * 5000, "not valid TOML"),
        ("#" * (2**20 + 1), "limit of 1 MB"),
        ("[splits]\ntrain = 0", "split 'train' must be"),
        ("[splits]\ntrain = 1.5", "split 'train' must be"),
        ("[splits]\ntrain = 1_000_000_000\ntest = 1", "limit of 1,000,000,000"),
        ("[splits]\ntest-hard = 1", "cannot be named 'test-hard'"),
        ('[splits]\n"../up" = 1', "cannot be named '../up'"),
        ("[splits]\nall = 1", "cannot be named 'all'"),
        ("[splits]\ntrain = 1\nTrain = 1", "only in letter case"),
        (f"{SPLITS}seed = 3", "seed belongs above"),
        (f"{SPLITS}[[tasks]]\nweight = 1", "task is missing"),
        (f"{ENTRY}wieght = 1", "tasks entry 1: Unknown key 'wieght'. Did you mean 'weight'?"),
        (f"{ENTRY}weight = 0", "weight must be"),
        (f"{ENTRY}weight = nan", "weight must be"),
        (f"{ENTRY}levels = [1, 6]", "level must be a whole number from 1 to 5, not 6"),
        (f"{ENTRY}levels = []", "level must be"),
        (f'{ENTRY}splits = ["trian"]', "Did you mean 'train'?"),
        (f'{ENTRY}params = {{ them = "paper" }}', "Did you mean 'theme'?"),
        (f'{ENTRY}params = {{ theme = "papr" }}', f"{TASK}: The parameter theme cannot be 'papr'"),
        (f"seed = 0x{'f' * 5000}\n{SPLITS}", "not valid TOML"),
        (f"seed = true\n{SPLITS}", "seed must be a whole number from 0 to 9,007,199,254,740,991, not True."),
        ("[split]\ntrain = 1", "Unknown key 'split'. Did you mean 'splits'?"),
        (f"{ENTRY}weight = true", "weight must be a number above 0"),
        (f"{ENTRY}params = 3", "params: Expected a table"),
        (f'{SPLITS}exclude = "icons"', "exclude belongs above"),
        (f'exclude = "symbolik"\n{SPLITS}', "exclude: Unknown task 'symbolik'. Did you mean 'symbolic'?"),
        (f'{ENTRY}exclude = "symbolic"', "tasks entry 1: exclude leaves no task of code_output_label"),
        (f'{ENTRY}params = {{ theme = ["paper", "snwo"] }}', "Did you mean 'snow'?"),
        (f'{ENTRY}params = {{ theme = {{ not = "snwo" }} }}', "Did you mean 'snow'?"),
        (f"{ENTRY}params = {{ theme = [] }}", "theme has an empty list"),
        (f'{ENTRY}params = {{ theme = {{ but = "snow" }} }}', "a value, a list or { not = [...] }"),
        (f"{ENTRY}params.query_id.not = {list(find(TASK).query_ids)}", "query_id has no value left"),
        (f'twins = ["counterfactal"]\n{SPLITS}', "Did you mean 'counterfactual'?"),
        (f"twins = true\n{SPLITS}", "Unknown twin True"),
        (f'twins = ["counterfactual", "restyled"]\n{SPLITS}', "cannot have 4. Give it a multiple of 3, such as 6."),
        (f'{ENTRY}twins = "restyled"\n[[tasks]]\ntask = "{TASK}"', "ask for different twins"),
        (f'disjoint = "yes"\n{SPLITS}', "disjoint must be true or false, not 'yes'."),
        (f"{SPLITS}disjoint = true", "disjoint belongs above"),
        ('[splits]\na = 1\nb = 1\n[[tasks]]\ntask = "*"\nsplits = "a"', "No task feeds the split 'b'"),
    ],
    ids=lambda value: value[-30:],
)
def test_a_wrong_entry_is_refused_by_name_before_any_work(tmp_path, text, words):
    (tmp_path / "r.toml").write_text(text)
    result = run("build", tmp_path / "r.toml", "--out", tmp_path / "out")
    assert (result.status, result.out) == (2, "")
    assert "r.toml" in result.err and words in result.err
    assert not (tmp_path / "out").exists()


@pytest.mark.parametrize(
    ("args", "words"),
    [
        (["--count", 10**9 + 1], "1,000,000,000"),
        (["--count", 0], "--count"),
        (["--seed", -1], "--seed"),
        (["--level", 6], "level"),
        (["--workers", 0], "--workers"),
        (["--workers", 2, "--scheduler", "tcp://127.0.0.1:1"], "Give one"),
        (["dmeo"], "Did you mean 'demo'?"),
    ],
)
def test_a_wrong_flag_is_refused_before_any_work(tmp_path, args, words):
    result = run("build", "--task", TASK, *args, "--out", tmp_path / "out")
    assert result.status == 2 and words in result.err
    assert not (tmp_path / "out").exists()
