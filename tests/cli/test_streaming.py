import os
import subprocess
import threading

PROGRAM = os.environ["ADANET_PROGRAM"]


def test_predict_answers_while_standard_input_is_still_open(tmp_path):
    (tmp_path / "train.csv").write_text("x,y\n" + "".join(f"{i / 7},{i / 3}\n" for i in range(100)))
    settings = ["--set=generator={type: pool, candidates: [linear]}", "--set=search.max_iterations=1"]
    subprocess.run(
        [PROGRAM, "search", "--train=train.csv", "--target=y", "--out=run", *settings], cwd=tmp_path, check=True
    )

    answered = threading.Event()
    most_parts, part_rows, parts = 200, 50_000, []
    command = [PROGRAM, "predict", tmp_path / "run", "-"]
    with subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE) as process:

        def feed():
            with process.stdin as table:
                table.write(b"x\n")
                while len(parts) < most_parts and not answered.is_set():
                    parts.append(table.write(b"1.2345678901\n" * part_rows))

        threading.Thread(target=feed).start()
        assert process.stdout.readline() == b"prediction\n"
        answered.set()
        rows = process.stdout.read().splitlines()
    assert process.returncode == 0
    assert len(parts) < most_parts
    assert rows == rows[:1] * (len(parts) * part_rows)
