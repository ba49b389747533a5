"""onnxruntime, running what `adanet export` writes, must agree with `adanet predict`."""

import csv
import io
import json

import numpy as np
import onnx
import onnxruntime
import pytest
from onnx.reference import ReferenceEvaluator

ROWS = 300
NUMBERS = ["a", "b", "steps"]
HEADS = {
    "regression": {"target": "amount"},
    "regression_far_from_zero": {"target": "epoch"},
    "binary": {"target": "flag"},
    "multiclass": {"target": "kind"},
    "several_numbers": {"type": "regression", "target": ["amount", "epoch"]},
    "multilabel": {"type": "multilabel", "target": ["flag", "other_flag"]},
    "multi": {"type": "multi", "heads": {"size": {"target": "amount"}, "sort": {"target": "kind"}}},
}
TARGETS = {"amount", "epoch", "flag", "other_flag", "kind"}
NETWORK = {"type": "dnn", "hidden": [24, 8], "optimizer": {"type": "adam", "learning_rate": 0.02}}
BUILDERS = {
    "linear": {"type": "linear"},
    "dnn": NETWORK,
    "boosted_trees": {"type": "boosted_trees", "generated_features": 12, "one_hot_levels": 4, "min_leaf_rows": 3},
    "forest": {"type": "forest"},
    "additive": {"type": "additive", "waves": 2},
    "tabm": {"type": "tabm", "members": 2, "hidden": [8], "target_bins": 6, "numeric_embedding": {"pieces": 4}},
    "derived_features": {"type": "derived_features", "builder": {"type": "linear"}, "formulas": 6, "target_means": 6},
    "subset": {"type": "subset", "builder": {"type": "linear"}, "rows": 150, "columns": 3, "false_columns": 9},
    "resampled": {"type": "resampled", "builder": {"type": "linear"}, "bootstrap": True},
}
EMBEDDINGS = {"numeric_embedding": {"width": 3, "sigma": 1}, "category_embedding": {"width": 4}}
VARIANTS = [
    {**NETWORK, "activation": "sigmoid", "scaling": "quantile"},
    {**NETWORK, "activation": "tanh", "scaling": "clipped", "dropout": 0.1},
    {**NETWORK, "activation": "silu", "scaling": "robust", "input_scale": True},
    {**NETWORK, "activation": "selu", "initialization": "scaled"},
    {**NETWORK, "activation": "mish", **EMBEDDINGS},
    {"type": "forest", "random_thresholds": False},
]


def make_table(seed, rows=ROWS):
    random = np.random.default_rng(seed)
    a, b, steps = random.normal(size=rows), random.normal(size=rows), random.integers(-3, 4, size=rows) / 2
    colour, town, ago = random.integers(3, size=rows), random.integers(12, size=rows), random.uniform(0, 3, size=rows)
    signal = a + np.abs(b) + steps + colour + town % 3 + ago - 4 + 0.2 * random.normal(size=rows)
    return {
        "a": a,
        "colour": np.array(["red", 'gr"een', "bl,é"], dtype=object)[colour],
        "stamp": 1.7e9 + ago,
        "b": np.where(random.random(rows) < 0.1, np.nan, b),
        "town": np.array([f"town {number}" for number in town], dtype=object),
        "steps": steps,
        "amount": 50 + 3 * signal,
        "epoch": 1.7e9 + signal,
        "flag": np.where(signal > 0, "yes", "no"),
        "other_flag": np.where(a > 0.5, "yes", "no"),
        "kind": np.array(["ant", "bee", "cat"])[np.digitize(signal, [-1, 1])],
    }


def write_table(path, table):
    with path.open("w", newline="", encoding="utf-8") as file:
        csv.writer(file).writerows([table, *zip(*(column.tolist() for column in table.values()), strict=True)])
    return path


def awkward_rows(model):
    """New rows with missing values everywhere, unseen categories, and the model's own thresholds as numbers."""
    table = make_table(seed=1)
    random = np.random.default_rng(2)
    thresholds = [
        x for node in model.graph.node for a in node.attribute if a.name == "nodes_values" for x in a.floats
    ] or [0.0]
    for name in NUMBERS:
        table[name][:150] = random.choice(thresholds, size=150)
        table[name][random.integers(ROWS, size=3)] = [np.inf, -0.0, 1e-40]
    for name in [*NUMBERS, "stamp"]:
        table[name][random.random(ROWS) < 0.1] = np.nan
    for name in ["colour", "town"]:
        table[name][random.random(ROWS) < 0.1] = ""
        table[name][random.random(ROWS) < 0.1] = "unseen"
    return table


class Run:
    def __init__(self, adanet, folder):
        self.adanet, self.folder, self.model = adanet, folder, folder / "run"

    def search(self, candidates, head, table=None, data=None, **sections):
        wanted = json.dumps(head)
        table = {k: v for k, v in (table or make_table(seed=0)).items() if k not in TARGETS or f'"{k}"' in wanted}
        spec = {
            "data": {"train": str(write_table(self.folder / "train.csv", table)), **(data or {})},
            "head": head,
            "validation": {"folds": 2},
            "generator": {"type": "pool", "candidates": candidates},
            "search": {"max_iterations": 1, "max_iteration_steps": 40, "strategies": ["all"], "threads": 1},
            **sections,
        }
        (self.folder / "spec.yaml").write_text(json.dumps(spec))
        self.adanet("search", self.folder / "spec.yaml", "--out", self.model, "--overwrite")
        members = [member["name"] for member in json.loads(self.adanet("inspect", self.model, "--json"))["members"]]
        assert members, "a constant model would test nothing"
        return members

    def export(self, *flags):
        self.adanet("export", self.model, "--output", self.folder / "model.onnx", *flags)
        model = onnx.load(self.folder / "model.onnx")
        onnx.checker.check_model(model, full_check=True)
        return model

    def check(self, *flags, table=None, inputs=None):
        """Compares every column of `adanet predict`, and returns the names of the ONNX outputs.

        `inputs` has those that ONNX takes in another form than the table's.
        """
        model = self.export(*flags)
        table = table or awkward_rows(model)
        text = self.adanet("predict", self.model, write_table(self.folder / "rows.csv", table), *flags)
        header, *rows = csv.reader(io.StringIO(text))
        ours = dict(zip(header, np.array(rows).T, strict=True))

        options = onnxruntime.SessionOptions()
        options.intra_op_num_threads = 1
        session = onnxruntime.InferenceSession(model.SerializeToString(), options)
        types = {"tensor(float)": np.float32, "tensor(double)": np.float64, "tensor(string)": object}
        given = {**table, **(inputs or {})}
        feed = {i.name: given[i.name].astype(types[i.type]).reshape(-1, *i.shape[1:]) for i in session.get_inputs()}
        names = [output.name for output in session.get_outputs()]
        metadata = session.get_modelmeta().custom_metadata_map
        outputs = dict(zip(names, session.run(None, feed), strict=True))
        for name, values in outputs.items():
            if name.endswith("probabilities"):
                prefix = name.removesuffix("probabilities")
                columns = [f"{prefix}probability_{label}" for label in json.loads(metadata[f"{prefix}classes"])]
            else:
                columns = [name] if name.endswith("prediction") else [f"{name}_{i}" for i in range(values.shape[1])]
            expected = np.column_stack([ours.pop(column) for column in columns])
            if values.dtype == object:
                # Rounding decides between classes that a forest's votes leave level.
                ranked = np.sort(outputs[name.removesuffix("prediction") + "probabilities"])
                clear = ranked[:, -1] - ranked[:, -2] > 1e-5
                assert values[clear].tolist() == expected[clear].tolist()
            else:
                assert len(np.unique(values)) > 5
                np.testing.assert_allclose(values, expected.astype(float), rtol=0, atol=1e-4 * max(1, values.std()))
        assert not ours
        return names


@pytest.fixture
def run(adanet, tmp_path):
    return Run(adanet, tmp_path)


def test_every_built_in_builder_and_head_is_covered(adanet):
    types = json.loads(adanet("options", "--schema"))["definitions"]
    assert {name.removeprefix("builder.") for name in types if name.startswith("builder.")} == {
        *BUILDERS,
        "cnn",
        "saved_model",
    }
    assert {name.removeprefix("head.") for name in types if name.startswith("head.")} <= {*HEADS, "auto"}


@pytest.mark.parametrize("head", HEADS)
@pytest.mark.parametrize("builder", BUILDERS)
def test_each_builder_agrees_under_each_head(run, builder, head):
    run.search([BUILDERS[builder]], HEADS[head])
    run.check()


@pytest.mark.parametrize("builder", VARIANTS, ids=lambda builder: builder.get("activation", builder["type"]))
def test_each_kind_of_layer_agrees(run, builder):
    run.search([builder], HEADS["regression"])
    run.check()


def test_an_ensemble_its_members_and_their_extra_outputs_agree(run):
    members = run.search(
        [{**NETWORK, "hidden": [3]}, BUILDERS["boosted_trees"], BUILDERS["forest"]], HEADS["multiclass"]
    )
    assert len(members) > 1
    assert run.check("--extra", "logits") == ["prediction", "probabilities", *(f"{name}/logits" for name in members)]
    run.check("--member", members[-1])


@pytest.mark.parametrize(
    "ensembler",
    [
        {"type": "complexity_regularized", "weights": "vector", "use_bias": True},
        {"type": "complexity_regularized", "weights": "matrix"},
        {"type": "mean", "mean_last_layer": True},
    ],
    ids=["vector", "matrix", "mean"],
)
def test_each_kind_of_mixing_agrees_with_last_layers_as_outputs(run, ensembler):
    candidates = [NETWORK, {**NETWORK, "name": "other"}]
    members = run.search(candidates, HEADS["multiclass"], ensemblers=[ensembler], validation={"holdout": 0.4})
    assert f"{members[0]}/last_layer" in run.check("--extra", "last_layer")


def test_members_that_read_frozen_layers_agree(run):
    generator = {"type": "layerwise", "layer_size": 6, "initial_num_layers": 1, "optimizer": NETWORK["optimizer"]}
    search = {"max_iterations": 2, "max_iteration_steps": 20, "force_grow": True}
    assert len(run.search([], HEADS["regression"], generator=generator, search=search)) == 2
    run.check("--extra", "last_layer")


def test_a_saved_model_as_a_member_agrees(run):
    run.search([BUILDERS["boosted_trees"]], HEADS["regression"], make_table(seed=5))
    run.adanet("export", run.model, "--output", run.folder / "earlier.adanet")
    run.search([{"type": "saved_model", "file": "earlier.adanet"}], HEADS["regression"])
    run.check()


def dated_table(seed):
    """Dates on both sides of 1970, with the ends of February and of the year in century years."""
    random = np.random.default_rng(seed)
    edges = np.array(["1900-02-28", "1900-03-01", "1969-12-31", "2000-02-29", "2100-03-01"], dtype="datetime64[D]")
    days = np.concatenate([edges, random.integers(-3000, 3000, size=ROWS - len(edges)).astype("datetime64[D]")])
    moments = np.datetime64("1969-11-01T00:00:00") + random.integers(150 * 86400, size=ROWS)
    seconds, missing = random.integers(86400, size=ROWS), random.random(ROWS) < 0.1
    sensor = np.where(random.random(ROWS) < 0.2, -200, random.normal(size=ROWS))
    table = {
        "day": np.where(missing, "", days.astype(str)),
        "moment": moments.astype(str),
        "clock": np.array([f"{s // 3600:02}:{s // 60 % 60:02}:{s % 60:02}" for s in seconds]),
        "sensor": sensor,
        "amount": seconds / 20000 + days.astype("datetime64[M]").astype(int) % 12 / 3 + (sensor == -200),
    }
    return table, {
        "day": np.where(missing, np.nan, days.astype(int)),
        "moment": moments.astype(int) / 86400,
        "clock": seconds,
    }


@pytest.mark.parametrize("builder", ["dnn", "forest"])
def test_dates_times_and_listed_missing_values_agree(run, builder):
    run.search([BUILDERS[builder]], HEADS["regression"], dated_table(0)[0], {"missing": ["-200"]})
    table, inputs = dated_table(1)
    run.check(table=table, inputs=inputs)


@pytest.mark.parametrize(
    "options",
    [
        {"normalization": "batch", "pooling": "max", "flip": True, "shift": 1},
        {"normalization": "layer", "pooling": "average", "convolutions": 2, "global_pooling": "max"},
        {"normalization": "none", "window": 2, "global_pooling": "average"},
    ],
    ids=lambda options: options["normalization"],
)
def test_convolutional_networks_agree(run, options):
    random = np.random.default_rng(0)
    brightness = random.integers(3, size=ROWS)
    images = random.integers(200, size=(ROWS, 6, 5, 2)) + 15 * brightness[:, None, None, None]
    table = {f"pixel_{i}": values for i, values in enumerate(images.reshape(ROWS, -1).T)} | {"kind": brightness}
    builder = {**NETWORK, "type": "cnn", "filters": [4], "hidden": [6], "batch_size": 32, **options}
    run.search([builder], HEADS["multiclass"], table, {"image": [6, 5, 2]})
    run.check(table=table, inputs={"image": images})


def test_usual_respellings_of_categories_agree(run):
    table = make_table(seed=0)
    table["town"] = np.array([name.removeprefix("town ") for name in table["town"]], dtype=object)
    run.search([BUILDERS["linear"]], HEADS["regression"], table, {"types": {"town": "categorical"}})
    run.check(table={**table, "town": table["town"] + ".0", "colour": np.array(["RED"] * ROWS, dtype=object)})


def test_inputs_are_the_raw_columns_in_order(run):
    run.search([BUILDERS["linear"]], HEADS["binary"])
    types = {i.name: onnx.TensorProto.DataType.Name(i.type.tensor_type.elem_type) for i in run.export().graph.input}
    assert list(types) == ["a", "colour", "stamp", "b", "town", "steps"]
    assert [types["a"], types["colour"], types["stamp"]] == ["FLOAT", "STRING", "DOUBLE"]


def test_a_column_named_like_an_output_keeps_its_name(run):
    table = make_table(seed=0)
    table["prediction"] = table.pop("a")
    run.search([BUILDERS["linear"]], HEADS["binary"], table)
    graph = run.export().graph
    assert "prediction" in [i.name for i in graph.input]
    assert [output.name for output in graph.output] == ["prediction_", "probabilities"]


@pytest.mark.parametrize(
    "builder", [*VARIANTS, BUILDERS["boosted_trees"]], ids=lambda b: b.get("activation", b["type"])
)
def test_onnxs_own_reference_agrees_and_a_batch_may_have_any_size(run, builder):
    run.search([{**builder, "max_steps": 10}], HEADS["regression"])
    model, table = run.export(), make_table(seed=1, rows=20)
    _, *lines = run.adanet("predict", run.model, write_table(run.folder / "rows.csv", table)).split()
    session = onnxruntime.InferenceSession(model.SerializeToString())
    types = {"tensor(float)": np.float32, "tensor(double)": np.float64, "tensor(string)": object}
    feed = {i.name: table[i.name].astype(types[i.type])[:, None] for i in session.get_inputs()}
    expected = np.array(lines, dtype=float)[:, None]
    np.testing.assert_allclose(ReferenceEvaluator(model).run(None, feed)[0], expected, rtol=1e-5)
    for rows in (0, 1):
        [values] = session.run(None, {name: column[:rows] for name, column in feed.items()})
        np.testing.assert_allclose(values, expected[:rows], rtol=1e-5)


def test_amounts_are_given_in_their_columns_unit_and_at_any_magnitude(run):
    def written(table):
        return {**table, "a": table["a"] * 1e-49, "steps": np.array([f"{x} kg" for x in table["steps"]], dtype=object)}

    table = written(make_table(seed=0))
    run.search([NETWORK], HEADS["regression"], table={**table, "amount": table["amount"] * 1e60})
    later = make_table(seed=1)
    grams = np.array([f"{1000 * x} g" for x in later["steps"]], dtype=object)
    run.check(table={**written(later), "steps": grams}, inputs={"steps": later["steps"]})
    assert {entry.key: entry.value for entry in run.export().metadata_props}["steps/unit"] == "kg"
