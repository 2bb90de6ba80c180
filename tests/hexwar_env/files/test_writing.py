import os
import stat
import sys
import time
from pathlib import Path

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


@pytest.mark.skipif(os.name == "nt", reason="Windows has no such modes")
@pytest.mark.parametrize("mode", [0o600, 0o640, 0o666, 0o755])
def test_a_file_keeps_its_permissions_and_its_draft_never_has_more(tmp_path, monkeypatch, mode):
    (path := tmp_path / "a.txt").write_text("old")
    path.chmod(mode)
    drafts = []
    monkeypatch.setattr(os, "fsync", lambda file: drafts.append(stat.S_IMODE(os.fstat(file).st_mode)))
    write_atomically(path, "new")
    assert (path.read_text(), stat.S_IMODE(path.stat().st_mode), drafts) == ("new", mode, [mode])


def test_a_new_file_has_the_usual_permissions(tmp_path):
    (tmp_path / "usual").touch()
    write_atomically(tmp_path / "ours", "")
    assert (tmp_path / "ours").stat().st_mode == (tmp_path / "usual").stat().st_mode


@pytest.mark.skipif(os.name == "nt" or os.geteuid(), reason="only root can give a file away")
def test_a_file_keeps_its_owner_or_else_shuts_out_its_new_group(tmp_path, monkeypatch):
    def not_permitted(*_):
        raise PermissionError

    (path := tmp_path / "a.txt").touch()
    path.chmod(0o640), os.chown(path, 1234, 5678)
    write_atomically(path, "new")
    assert (path.stat().st_uid, path.stat().st_gid) == (1234, 5678)
    monkeypatch.setattr(os, "chown", not_permitted)
    write_atomically(path, "newer")
    assert stat.S_IMODE(path.stat().st_mode) == 0o600


def test_on_windows_a_reader_is_waited_for_but_not_for_ever(tmp_path, monkeypatch):
    def replace(draft, target):
        if sum(waited) < held_for:
            raise PermissionError(13, "Access is denied")
        os.rename(draft, target)  # noqa: PTH104

    (path := tmp_path / "bot.onnx").write_text("old")
    monkeypatch.setattr(sys, "platform", "win32")
    monkeypatch.setattr(Path, "replace", replace)
    monkeypatch.setattr(time, "sleep", (waited := []).append)
    held_for = 3
    write_atomically(path, "new")
    held_for = 60
    with pytest.raises(PermissionError, match=r"open in another program.*bot\.onnx"):
        write_atomically(path, "newer")
    assert [file.read_text() for file in tmp_path.iterdir()] == ["new"]
