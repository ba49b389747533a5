"""Compares the default search with scikit-learn's TF-IDF of words and characters under a logistic model.

FOLDER has train.csv and test.csv. The peer's penalty is cross-validated, and any other column is a category to it.
"""

import sys
import tempfile
from pathlib import Path

import pandas as pd
from common import check_ceilings, make_parser, search
from sklearn.compose import make_column_transformer
from sklearn.feature_extraction.text import TfidfVectorizer
from sklearn.linear_model import LogisticRegression
from sklearn.metrics import log_loss
from sklearn.model_selection import GridSearchCV
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import OneHotEncoder


def peers_loss(folder: Path, text: str, target: str) -> float:
    train, test = (pd.read_csv(folder / name, dtype=str).fillna("") for name in ("train.csv", "test.csv"))
    labels, test_labels = train.pop(target), test.pop(target)
    features = make_column_transformer(
        (TfidfVectorizer(ngram_range=(1, 2), sublinear_tf=True), text),
        (TfidfVectorizer(analyzer="char_wb", ngram_range=(2, 5), sublinear_tf=True), text),
        remainder=OneHotEncoder(handle_unknown="ignore"),
    )
    logistic = GridSearchCV(LogisticRegression(max_iter=1000), {"C": [1, 3, 10, 30, 100]}, scoring="neg_log_loss")
    return float(log_loss(test_labels, make_pipeline(features, logistic).fit(train, labels).predict_proba(test)))


def main() -> int:
    parser = make_parser(__doc__)
    parser.add_argument("folder", type=Path)
    parser.add_argument("text")
    parser.add_argument("target")
    parser.add_argument("--seconds", type=float, default=60)
    arguments = parser.parse_args()
    with tempfile.TemporaryDirectory() as scratch:
        flags = ("--train", arguments.folder / "train.csv", "--target", arguments.target)
        run = search(arguments.program, Path(scratch) / "run", *flags, "--time-limit", arguments.seconds)
        ours = run.evaluate(arguments.folder / "test.csv")["average_loss"]
    theirs = peers_loss(arguments.folder, arguments.text, arguments.target)
    return 0 if check_ceilings("against scikit-learn", [("test log loss", ours, theirs)]) else 1


if __name__ == "__main__":
    sys.exit(main())
