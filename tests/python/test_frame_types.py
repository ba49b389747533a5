"""What each type of column means, by comparison with the CSV file that pandas writes of it."""

import decimal
import io
import json
import warnings
from pathlib import Path

import dask.dataframe
import numpy as np
import pandas as pd
import polars as pl
import pyarrow as pa
import pytest
import yaml
from samples import QUICK, TREES, numbers, orders, quick

import adanet
from adanet import AdaNetClassifier, AdaNetRegressor, AdaNetWarning


def in_slices(frame):
    """Chunks that start within their buffers, and that each have a dictionary of their own."""
    parts = [frame[:150], frame[150:151], frame[151:]]
    schema = pa.Schema.from_pandas(frame, preserve_index=False)
    padded = [pd.concat([part.iloc[[0] * 3], part]) for part in parts]
    for part in padded:
        part["town"] = part.town.cat.remove_unused_categories()
    return pa.concat_tables([pa.Table.from_pandas(part, schema, preserve_index=False).slice(3) for part in padded])


FORMS = {
    "pandas": lambda frame: frame.set_axis(np.arange(len(frame))[::-1] * 3),
    "pandas on Arrow": lambda frame: pa.table(frame).to_pandas(types_mapper=pd.ArrowDtype),
    "polars": pl.from_pandas,
    "pyarrow": in_slices,
    "a stream": lambda frame: in_slices(frame).to_reader(),
}


@pytest.fixture
def predict_csv(program):
    return lambda model: pd.read_csv(io.StringIO(program("predict", model, "new.csv")), dtype=np.float32).to_numpy()


@pytest.fixture
def search_csv(command):
    def search(x, y, new, spec=QUICK):
        x.assign(y=y).to_csv("train.csv", index=False)
        new.to_csv("new.csv", index=False)
        Path("spec.yaml").write_text(yaml.safe_dump(spec))
        command("search", "spec.yaml", "--train=train.csv", "--target=y", "--set=search.max_iterations=2", "--out=run")

    return search


@pytest.fixture
def columns_of(program):
    def inspect(model):
        model.save("inspected.adanet")
        return {each["name"]: each for each in json.loads(program("inspect", "inspected.adanet", "--json"))["columns"]}

    return inspect


@pytest.mark.parametrize("form", FORMS)
def test_a_frame_and_its_csv_file_give_the_same_predictions(form, search_csv, predict_csv):
    (x, y), (new, _) = orders(), orders(seed=1)
    search_csv(x, y, new)
    model = quick(AdaNetRegressor, max_iterations=2).fit(FORMS[form](x), y)
    model.save("model.adanet")
    expected = predict_csv("run")[:, 0]
    assert np.array_equal(model.predict(FORMS[form](new)), expected)
    assert np.array_equal(predict_csv("model.adanet")[:, 0], expected)
    assert np.array_equal(adanet.load("run").predict(FORMS[form](new)), expected)


def test_the_default_search_gives_the_programs_own_model_file(search_csv, tmp_path):
    x, y = numbers()
    x["kind"] = np.where(x.c > 0, "p", "q")
    labels = pd.cut(y, [-9, -1, 1, 9], labels=["low", "Middle", "high"]).astype(str)
    search_csv(x, labels, x, spec={})
    AdaNetClassifier(max_iterations=2).fit(x, labels).save("model.adanet")
    assert (tmp_path / "model.adanet").read_bytes() == (tmp_path / "run" / "model.adanet").read_bytes()


def test_a_long_table_is_read_as_its_csv_file_and_one_missing_value_is_seen(search_csv, columns_of):
    x, y = numbers(120_000)
    x = x.round(3).assign(far=(x.c + 1e6).round(2), id=x.index, count=x.index % 50)
    x.loc[77_777, "b"] = np.nan
    spec = {"generator": {"type": "pool", "candidates": [TREES]}, "validation": {"holdout": 0.1}}
    search_csv(x, y.round(3).mask(x.index % 1000 == 5), x[:1], spec)
    model = adanet.search(spec, train=x.assign(y=y.round(3).mask(x.index % 1000 == 5)), target="y", max_iterations=2)
    assert np.array_equal(model.predict(x[:999]), adanet.load("run").predict(x[:999]))
    has_missing = {name: column["has_missing"] for name, column in columns_of(model).items()}
    assert has_missing == {"a": False, "b": True, "c": False, "far": False, "count": False}


def test_each_type_is_read_as_what_it_is(columns_of):
    x, y = orders()
    x["zone"] = pd.Categorical(x.small * 10)
    x["postal"] = (10000 + x.small.astype(int)).astype(str)
    x["band"] = pd.cut(x.narrow, 3)
    x["month"] = x.placed.dt.to_period("M")
    columns = columns_of(quick(AdaNetRegressor).fit(x, y))
    assert {name for name in columns if columns[name]["type"] == "categorical"} == {
        *("town", "channel", "account", "zone", "postal", "band")
    }
    assert {name for name in columns if columns[name]["type"] == "date"} == {"day", "placed", "sent", "month"}
    assert (columns["opens"]["type"], columns["wait"]["unit"]) == ("time", "seconds")
    assert sorted(columns["account"]["levels"]) == [str(2**62 + key) for key in range(6)]
    assert list(columns) == list(x.columns)


def test_declared_categories_stay_apart_however_alike(columns_of):
    x, y = numbers()
    x["kind"] = pd.Categorical(np.where(y > 0, "north", "North"))
    assert sorted(columns_of(quick(AdaNetRegressor).fit(x, y))["kind"]["levels"]) == ["North", "north"]


@pytest.mark.parametrize(
    "arrow_type",
    [pa.decimal32(9, 2), pa.decimal64(18, 2), pa.decimal128(38, 25), pa.decimal256(60, 25)],
    ids=str,
)
def test_a_decimal_is_the_number_that_it_spells(arrow_type):
    x, y = numbers()
    x = x.round(2)
    model = quick(AdaNetRegressor).fit(x, y)
    table = pa.table({name: pa.array([decimal.Decimal(str(v)) for v in x[name]], arrow_type) for name in x})
    assert np.array_equal(model.predict(table), model.predict(x))


def test_a_moment_is_the_same_in_any_unit_or_zone():
    x, y = orders()
    x = x[["sent", "wait"]]
    model = quick(AdaNetRegressor).fit(x, y + x.sent.dt.hour)
    for unit in ("s", "ms", "us", "ns"):
        moved = x.assign(sent=x.sent.dt.tz_convert("America/Lima").dt.as_unit(unit), wait=x.wait.dt.as_unit(unit))
        assert np.array_equal(model.predict(moved), model.predict(x))
    with pytest.warns(AdaNetWarning, match="'sent' had time zones in training"):
        model.predict(x.assign(sent=x.sent.dt.tz_localize(None)))


def test_a_duration_is_converted_to_the_unit_of_training():
    minutes = np.arange(300) % 97
    x = pd.DataFrame({"wait": [f"{each} min" for each in minutes]})
    model = quick(AdaNetRegressor).fit(x, np.sqrt(minutes))
    typed = pd.DataFrame({"wait": pd.to_timedelta(minutes, unit="min")})
    assert np.array_equal(model.predict(typed), model.predict(x))
    with pytest.raises(ValueError, match="column 'wait' holds times"):
        quick(AdaNetRegressor).fit(x.assign(wait=minutes), np.sqrt(minutes)).predict(typed)


@pytest.mark.parametrize(
    "form",
    [
        np.asfortranarray,
        lambda array: array.astype(">f8"),
        lambda array: array.astype(np.longdouble),
        lambda array: array.astype(np.int16),
        lambda array: array.astype(np.float16),
        lambda array: array.astype(object),
        lambda array: np.repeat(array[::-1], 2, axis=1)[::-1, ::2],
        np.ndarray.tolist,
    ],
)
def test_an_array_is_the_same_in_any_layout(form):
    x, y = numbers()
    array = np.ascontiguousarray((20 * x).round())
    expected = quick(AdaNetRegressor).fit(array, y).predict(array)
    model = quick(AdaNetRegressor).fit(form(array), y)
    assert np.array_equal(model.predict(form(array)), expected)
    assert np.array_equal(model.predict(form(array[:5])), expected[:5])


def test_masked_and_infinite_cells_are_missing():
    x, y = numbers()
    array, hidden = x.to_numpy(), np.random.default_rng(0).random(x.shape) < 0.2
    model = quick(AdaNetRegressor).fit(np.ma.array(array, mask=hidden), y)
    expected = quick(AdaNetRegressor).fit(np.where(hidden, np.nan, array), y).predict(np.where(hidden, np.nan, array))
    assert np.array_equal(model.predict(np.where(hidden, np.inf, array)), expected)


@pytest.mark.parametrize("dtype", [np.float32, np.float64])
def test_a_few_rows_of_an_array_get_the_answers_and_warnings_of_a_frame(dtype):
    x, y = numbers()
    x = x.assign(far=(x.a + 5000), constant=1.0, store_id=np.arange(300) % 7).astype(dtype)
    model = quick(AdaNetClassifier).fit(x, y > 0)
    rows = x.to_numpy()[:3].copy()
    with warnings.catch_warnings(action="error"):
        assert np.array_equal(model.predict_proba(rows), model.predict_proba(x)[:3])
    rows[0, 0], rows[1, 5] = np.nan, 99
    with pytest.warns(AdaNetWarning) as caught:
        model.predict(rows)
    assert [str(each.message).split()[1] for each in caught] == ["'a'", "'store_id'"]
    assert {each.filename for each in caught} == {__file__}


def test_images_are_arrays_of_three_dimensions():
    images = np.random.default_rng(0).integers(0, 255, (200, 6, 6), dtype=np.uint8)
    labels = np.arange(200) % 2
    images[labels == 1] //= 4
    spec = {"generator": {"type": "pool", "candidates": [{"type": "cnn", "max_steps": 60}]}}
    assert quick(AdaNetClassifier, spec).fit(images[:150], labels[:150]).score(images[150:], labels[150:]) > 0.9


def test_channels_may_come_first_and_another_shape_is_refused():
    images = np.random.default_rng(0).normal(size=(200, 5, 6, 3))
    model = quick(AdaNetRegressor).fit(images, images[:, 1, 2, 0] - images[:, 3, 4, 2])
    assert np.array_equal(model.predict(images.transpose(0, 3, 1, 2)), model.predict(images))
    with pytest.raises(ValueError, match=r"shape \[6, 5, 3\], but training had \[5, 6, 3\]"):
        model.predict(images.transpose(0, 2, 1, 3))


def test_a_lazy_frame_is_not_taken_for_an_array():
    x, y = numbers()
    model = quick(AdaNetRegressor).fit(x, y)
    for lazy in (pl.from_pandas(x).lazy(), dask.dataframe.from_pandas(x[["b", "a", "c"]], 2)):
        with pytest.raises(TypeError, match="collect"):
            model.predict(lazy)


@pytest.mark.parametrize("nothing", [None, np.nan, pd.NaT, pd.NA])
def test_a_row_of_missing_values_has_no_types_to_match(nothing):
    x, y = orders()
    model = quick(AdaNetRegressor).fit(x, y)
    typed = pa.table(x).schema
    expected = model.predict(pa.table({field.name: pa.nulls(1, field.type) for field in typed}))
    assert np.array_equal(model.predict(pd.DataFrame([dict.fromkeys(x.columns, nothing)])), expected)


@pytest.mark.parametrize(
    "add",
    [
        lambda x: x.assign(odd=[[1, 2]] * len(x)),
        lambda x: x.assign(odd=[1, "one"] * (len(x) // 2)),
        lambda x: x.assign(odd=[b"bytes"] * len(x)),
        lambda x: x.assign(odd=x.a + 1j),
        lambda x: x.assign(odd=pd.interval_range(0, len(x))),
        lambda x: x.assign(odd=[object()] * len(x)),
        lambda x: pl.from_pandas(x).with_columns(odd=pl.struct("a", "b")),
        lambda x: pl.from_pandas(x).with_columns(odd=pl.Series([object()] * len(x), dtype=pl.Object)),
        lambda x: pa.table(x).append_column("odd", pa.array([b"0123456789abcdef"] * len(x), pa.uuid())),
    ],
)
def test_a_type_of_no_use_is_an_error_that_names_the_column_unless_it_is_not_read(add):
    x, y = numbers()
    with pytest.raises(TypeError, match="column 'odd'"):
        quick(AdaNetRegressor).fit(add(x), y)
    model = quick(AdaNetRegressor, {"data": {"ignore": ["odd"]}}).fit(add(x), y)
    assert np.array_equal(model.predict(add(x)), quick(AdaNetRegressor).fit(x, y).predict(x))


def test_the_users_frame_is_never_changed():
    x, y = orders()
    x.loc[0, "narrow"] = np.inf
    x["band"] = pd.cut(x.amount, 3)
    weights, groups = np.linspace(0, 1, len(x)), x.small.to_numpy(copy=True)
    before = x.copy(deep=True), y.copy(), weights.copy(), groups.copy()
    spec = {"data": {"missing": [3]}}
    quick(AdaNetRegressor, spec).fit(x, y, weights, groups).predict(x)
    pd.testing.assert_frame_equal(x, before[0])
    assert all(np.array_equal(*pair) for pair in zip((y, weights, groups), before[1:], strict=True))
    assert spec == {"data": {"missing": [3]}}


def test_columns_match_by_name():
    x, y = numbers()
    model = quick(AdaNetRegressor).fit(x, y)
    assert np.array_equal(model.predict(x[["c", "b", "a"]].assign(other=1)), model.predict(x))
    assert model.predict(x[:0]).shape == (0,)
    with pytest.raises(ValueError, match="X has no column 'b'"):
        model.predict(x.drop(columns="b"))
    with pytest.raises(ValueError, match="two columns are named 'a'"):
        model.predict(pd.concat([x, x.a], axis=1))
