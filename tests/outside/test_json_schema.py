"""python-jsonschema, under `adanet options --schema`, must accept and refuse specs as the program does."""

import json
from pathlib import Path

import jsonschema
import pytest
import yaml

PENGUINS = Path(__file__).parents[2] / "examples" / "penguins"

GOOD = [
    "validation: none",
    "validation: {holdout: 0.25, group: island}",
    "generator: simple_dnn",
    "generator: {type: simple_dnn, layer_size: 8, optimizer: {learning_rate: 0.1, beta1: 0.5}}",
    "generator: {type: pool, candidates: [linear, {type: dnn, hidden: 4, optimizer: momentum}]}",
    "generator: {type: pool, candidates: [{type: dnn, hidden: [4, 4], optimizer: {schedule: {type: cosine}}}]}",
    "ensemblers: [{type: complexity_regularized, lambda: 0.1, use_bias: true}]",
    "search: {strategies: [grow, {type: solo}], evaluator: {metric: accuracy}}",
    "generator: {type: auto, families: [dnn], candidates: [{type: dnn, hidden: {choice: [4, [{integer: [2, 8]}]]}}]}",
    "generator: {type: tune, candidates: [{type: dnn, optimizer: {choice: [sgd, {beta1: {uniform: [0, 0.9]}}]}}]}",
]
BAD = [
    "sed: 1",
    "seed: -1",
    "seed: 1.5",
    "validation: some",
    "validation: {folds: 1}",
    "validation: {holdout: 1}",
    "head: {type: ordinal}",
    "data: {types: {year: colour}}",
    "search: {force_grow: perhaps}",
    "search: {strategies: [shrink]}",
    "generator: {type: genetic}",
    "generator: {type: pool, candidates: [{hidden: [4]}]}",
    "generator: {type: pool, candidates: [{type: linear, hidden: [4]}]}",
    "generator: {type: pool, candidates: [{type: dnn, hidden: [4, 0]}]}",
    "generator: {type: simple_dnn, optimizer: {type: sgd, beta1: 0.5}}",
    "generator: {type: simple_dnn, optimizer: {learning_rate: 0}}",
    "generator: {type: auto, families: [cnn]}",
    "generator: {type: tune, candidates: [{type: dnn, dropout: {uniform: [0, 1]}}]}",
    "generator: {type: pool, candidates: [{type: dnn, dropout: {uniform: [0, 0.5]}}]}",
]


@pytest.fixture(scope="module")
def validator(adanet):
    return jsonschema.Draft7Validator(json.loads(adanet("options", "--schema")))


def search(adanet, folder, spec, status):
    (folder / "spec.yaml").write_text(spec)
    table = ["--train", PENGUINS / "penguins.csv", "--target", "species"]
    # Too short to train: only the spec is of interest.
    adanet("search", folder / "spec.yaml", *table, "--time-limit", 1e-6, "--out", folder / "run", status=status)


def test_the_schema_is_valid_draft_7(validator):
    jsonschema.Draft7Validator.check_schema(validator.schema)


def test_the_example_spec_is_accepted(validator):
    validator.validate(yaml.safe_load((PENGUINS / "search.yaml").read_text()))


@pytest.mark.parametrize("spec", ["seed: 1", *GOOD])
def test_a_good_spec_and_its_resolved_form_are_accepted(adanet, validator, tmp_path, spec):
    validator.validate(yaml.safe_load(spec))
    search(adanet, tmp_path, spec, status=0)
    validator.validate(yaml.safe_load((tmp_path / "run" / "spec.yaml").read_text()))


@pytest.mark.parametrize("spec", BAD)
def test_a_bad_spec_is_refused_by_both(adanet, validator, tmp_path, spec):
    assert not validator.is_valid(yaml.safe_load(spec))
    search(adanet, tmp_path, spec, status=2)
