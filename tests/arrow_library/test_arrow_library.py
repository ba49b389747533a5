import datetime
import os
import subprocess
from pathlib import Path

import pyarrow as pa
import pytest
from pyarrow import feather, parquet

TABLE = pa.table(
    {
        "key": [2**62, None],
        "town": pa.array(["Oslo", "Zürich"]).dictionary_encode(),
        "sent": pa.array([1, 2], pa.timestamp("ms", "Asia/Kolkata")),
        "wait": [datetime.timedelta(seconds=3), None],
    }
)
WRITE = {"parquet": parquet.write_table, "feather": feather.write_feather}
READ = {"parquet": lambda path: parquet.ParquetFile(path).read(), "feather": feather.read_table}


def copy_table(*words):
    program = Path(os.environ["ADANET_PROGRAM"]).with_name("copy_table")
    return subprocess.run([program, *words], capture_output=True, text=True, check=False)


@pytest.mark.parametrize(("source", "copy"), [("parquet", "feather"), ("feather", "parquet")])
def test_a_table_keeps_its_types(source, copy, tmp_path):
    WRITE[source](TABLE, tmp_path / f"in.{source}")
    assert copy_table(tmp_path / f"in.{source}", tmp_path / f"out.{copy}", "wait", "key").returncode == 0
    written = READ[copy](tmp_path / f"out.{copy}")
    assert written.select([0, 1]) == TABLE.select(["wait", "key"])
    assert written.select([2, 3, 4, 5]) == TABLE


@pytest.mark.parametrize("source", WRITE)
def test_a_fault_is_an_exception_with_its_cause(source, tmp_path):
    WRITE[source](TABLE, path := tmp_path / f"in.{source}")
    assert copy_table(path, tmp_path / "out.parquet", "absent").stderr == "it has no column 'absent'"
    os.truncate(path, 100)
    assert copy_table(path, tmp_path / "out.parquet").returncode == 2
