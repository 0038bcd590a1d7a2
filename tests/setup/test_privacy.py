def test_recognition_starts_no_telemetry(cli, sample_folder, tmp_path):
    """ONNX Runtime's uploader, once started, keeps a device id and a queue of events in the cache."""
    home = tmp_path / "home"
    home.mkdir()
    picture = sample_folder / "countdown.png"
    private = {"HOME": str(home), "XDG_CACHE_HOME": str(home), "CI": "", "ORT_DISABLE_TELEMETRY": "0"}
    assert cli("convert", picture, "--out", tmp_path / "out", **private).returncode == 0
    assert list(home.rglob("*")) == []
