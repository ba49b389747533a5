"""onnxruntime must find the same words in free text as `adanet predict` does."""

import csv
import io
import json
import random
import sys
import unicodedata
from pathlib import Path

import numpy as np
import onnx
import onnxruntime
import pandas as pd
import pytest

STORED = Path(__file__).parent.parent / "compatibility"
WORDS = [
    *("late", "later", "a", "i", "x1", "7", "42", "000", "0000", "unknown", "strasse", "office", "kg", "c", "1", "2"),
    *("café", "cafe", "việt", "İstanbul", "ıslak", "поздно", "ёж", "λόγος", "ᾠδή", "שָׁלוֹם", "سلام", "क़िला", "ಕೋಟೆ", "น้ำ"),
    *("遅", "配", "が", "か", "パ", "한", "하", "€", "$", "😀", "👍", "°"),
]
AWKWARD = [
    *("", " ", "...", "LATE", "Late, later; LATEST!", "l a t e", "late_later", "a'i", "late\nlater\ta\r\ni", '"late"'),
    *("CAFÉ", "cafe\u0301", "cafe\u0301\u0301", "\u0301cafe", "vie\u0302\u0323t", "VIỆT", "viê\u0323t", "İSTANBUL"),
    *(
        "STRAßE",
        "oﬃce",
        "ＬＡＴＥ",
        "𝐥𝐚𝐭𝐞",
        "la\u00adte",
        "la\u200bte",
        "late\u00a0later",
        "\ufefflate",
        "5㎏",
        "㎏",
        "20℃",
    ),
    *("ПОЗДНО", "Е\u0308Ж", "ΛΌΓΟΣ", "ΩΙΔΉ ᾨΔΉ", "\u0958िला", "ಕ\u0cc6\u0cc2\u0cd5ಟೆ", "ﷺ", "½", "a≠i", "a=\u0338i"),
    *(
        "配達が遅い",
        "か\u3099",
        "ﾊﾟ",
        "\u1112\u1161\u11ab",
        "하\u11ab",
        "하\u11a7",
        "한국어",
        "€5 $6",
        "👍🏽😀\u200d😀",
        "late😀later",
    ),
    *(
        "7 42 123 9876 12345",
        "x123 123x",
        "１２３",
        "١٢٣",
        "1,234.5",
        "late\U000e0fffa",
        "late\ue000a",
        "late\U0010ffffa",
    ),
    *("unknown", " unknown\u00a0", "Unknown", "unknown late", "-200", "-200.00", "-2e2", "200", "1e999", "NA"),
]


def write_table(path, table):
    with path.open("w", newline="", encoding="utf-8") as file:
        csv.writer(file, quoting=csv.QUOTE_ALL).writerows([table, *zip(*table.values(), strict=True)])
    return path


class Exported:
    def __init__(self, adanet, model, folder):
        self.adanet, self.model, self.folder = adanet, model, folder
        adanet("export", model, "--output", folder / "model.onnx")
        onnx.checker.check_model(folder / "model.onnx", full_check=True)
        options = onnxruntime.SessionOptions()
        options.intra_op_num_threads = 1
        self.session = onnxruntime.InferenceSession(folder / "model.onnx", options)

    def run(self, table):
        types = {"tensor(float)": np.float32, "tensor(double)": np.float64, "tensor(string)": object}
        feed = {i.name: np.array(table[i.name], types[i.type]).reshape(-1, 1) for i in self.session.get_inputs()}
        return self.session.run(None, feed)[-1][:, -1]

    def check(self, table):
        path = write_table(self.folder / "rows.csv", table)
        _, *rows = csv.reader(io.StringIO(self.adanet("predict", self.model, path, "--set=data.header=true")))
        ours, theirs = np.array([float(row[-1]) for row in rows]), self.run(table)
        differing = np.flatnonzero(~np.isclose(theirs, ours, rtol=1e-5, atol=1e-4))
        assert not [{name: cells[row] for name, cells in table.items()} for row in differing[:5]]
        return theirs


def training_table(rows=1500):
    """Each word of a note adds to the target, and some more than others."""
    choices = random.Random(0)
    notes = [choices.sample(WORDS, choices.randrange(12)) for _ in range(rows)]
    x = [choices.random() for _ in notes]
    return {
        "x": x,
        "note": [" ".join(words) for words in notes],
        "kind": [choices.choice("pq") for _ in notes],
        "title": [" ".join(choices.sample(WORDS[:12], 4)) for _ in notes],
        "y": [first + sum(1 + WORDS.index(word) / 10 for word in words) for first, words in zip(x, notes, strict=True)],
    }


def rows_with(notes):
    return {"x": [0.5] * len(notes), "note": notes, "kind": ["p"] * len(notes), "title": ["late"] * len(notes)}


def search(adanet, folder, table, **spec):
    flags = [f"--set={key}={json.dumps(value)}" for key, value in spec.items()]
    adanet("search", "--train", write_table(folder / "train.csv", table), "--target=y", "--out", folder / "run", *flags)
    return Exported(adanet, folder / "run", folder)


LINEAR = {
    "generator": {"type": "pool", "candidates": ["additive"]},
    "search": {"max_iterations": 1},
    "validation": {"holdout": 0.2},
}


@pytest.fixture(scope="module")
def linear(adanet, tmp_path_factory):
    folder = tmp_path_factory.mktemp("text")
    return search(adanet, folder, training_table(), **LINEAR, **{"data.missing": ["unknown", "-200"]})


def test_every_word_and_the_count_move_the_prediction(linear):
    """Without which the other tests could miss a fault."""
    predictions = linear.check(rows_with(["zz", "zz zz", *(f"zz {word}" for word in WORDS)]))
    assert np.abs(np.delete(predictions, 1) - predictions[1]).min() > 0.01


def test_awkward_text_agrees_together_and_alone(linear):
    together = linear.check(rows_with(AWKWARD))
    alone = [linear.run(rows_with([note]))[0] for note in AWKWARD]
    np.testing.assert_allclose(alone, together, atol=1e-4)
    linear.check({**rows_with(AWKWARD), "title": AWKWARD[::-1]})


def test_a_batch_may_have_no_rows_or_no_text(linear):
    assert linear.run(rows_with([])).shape == (0,)
    linear.check({**rows_with(["", ""]), "title": ["", ""]})


def test_long_text_is_read_to_its_end(linear):
    predictions = linear.check(
        rows_with(["z" * 200_000, "z" * 200_000 + " ПОЗДНО", "配達が遅い, late. " * 20_000, "a"])
    )
    assert predictions[1] > predictions[0] + 1


def test_every_character_parts_or_joins_words_alike(linear):
    characters = [chr(code) for code in range(1, sys.maxunicode + 1) if not 0xD800 <= code < 0xE000]
    linear.check(rows_with(["a" + "a".join(characters[at : at + 16]) + "i" for at in range(0, len(characters), 16)]))


def test_random_letters_and_accents_compose_alike(linear):
    choices = random.Random(1)
    letters = sorted(set(unicodedata.normalize("NFKD", "".join(WORDS + AWKWARD))) | set("".join(WORDS + AWKWARD)))
    accents = [letter for letter in letters if unicodedata.category(letter).startswith("M")]
    spellings = [unicodedata.normalize(form, word) for word in WORDS for form in ("NFC", "NFD")]
    kinds = [letters, accents, spellings, [" "]]
    notes = ["".join(choices.choice(choices.choice(kinds)) for _ in range(choices.randrange(8))) for _ in range(20_000)]
    linear.check(rows_with(notes))


@pytest.mark.parametrize("release", sorted(STORED.glob("format-*")), ids=lambda folder: folder.name)
def test_a_stored_model_exports_and_predicts_what_its_release_did(adanet, tmp_path, release):
    table = pd.read_csv(release / "table.csv").fillna({"colour": "", "shop": "", "note": ""})
    table["price"] = table["price"].str.removeprefix("$").astype(float)
    table["day"] = (pd.to_datetime(table["day"]) - pd.Timestamp(0)).dt.days
    table["hour"] = pd.to_timedelta(table["hour"] + ":00").dt.seconds
    exported = Exported(adanet, release / "models" / "words.adanet", tmp_path)
    recorded = pd.read_csv(release / "models" / "words.csv")["probability_yes"]
    np.testing.assert_allclose(exported.run(table), recorded, atol=1e-5)


def test_the_default_search_exports(adanet, tmp_path):
    exported = search(adanet, tmp_path, training_table(rows=300), search={"max_iterations": 2})
    assert len(set(exported.check(rows_with(AWKWARD)))) > 10


def test_a_saved_model_keeps_its_terms_in_a_search_of_other_rows(adanet, tmp_path):
    """The later table ranks the terms differently, and its lists are longer."""
    earlier, later = tmp_path / "earlier", tmp_path / "later"
    earlier.mkdir()
    later.mkdir()
    table = training_table(3000)
    saved = search(adanet, earlier, {name: cells[:1500] for name, cells in table.items()}, **LINEAR)
    rest = {name: cells[1500:] for name, cells in table.items()}
    rest["note"][:50] = [" ".join(WORDS)] * 50
    member = {"type": "saved_model", "file": str(earlier / "run" / "model.adanet")}
    only_it = {"generator": {"type": "pool", "candidates": [member]}, "ensemblers": ["mean"]}
    wrapped = search(adanet, later, rest, **(LINEAR | only_it))
    # Each model has the least of its own labels for a floor.
    actual, expected = (np.maximum(model.check(rows_with(WORDS)), 0.1) for model in (wrapped, saved))
    np.testing.assert_allclose(actual, expected, atol=1e-3)
