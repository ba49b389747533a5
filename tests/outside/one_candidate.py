"""A quick search whose model has one member."""

import json


def search(adanet, folder, train, target, candidate):
    settings = [
        f"generator={{type: pool, candidates: [{json.dumps(candidate)}]}}",
        "search={max_iterations: 1, max_iteration_steps: 100}",
        "validation={holdout: 0.3}",
    ]
    adanet("search", "--train", train, "--target", target, "--out", folder, *(f"--set={each}" for each in settings))
    return json.loads(adanet("inspect", folder, "--json"))["members"][0]["name"]
