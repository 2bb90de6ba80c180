import os

import pytest

from hexwar_env.files.writing import write_atomically


def test_writes_text_as_utf8_into_a_new_folder(tmp_path):
    write_atomically(tmp_path / "new/a.txt", "é\n")
    assert (tmp_path / "new/a.txt").read_bytes() == b"\xc3\xa9\n"


def test_a_failed_write_keeps_the_old_file_and_leaves_no_litter(tmp_path, monkeypatch):
    def disk_full(_):
        raise OSError(28, "No space left on device")

    path = tmp_path / "a.bin"
    write_atomically(path, b"old")
    monkeypatch.setattr(os, "fsync", disk_full)
    with pytest.raises(OSError, match=r"No space.*a\.bin"):
        write_atomically(path, b"new")
    assert [file.read_bytes() for file in tmp_path.iterdir()] == [b"old"]
