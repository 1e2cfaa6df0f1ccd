from kombu import Connection

from common.broker import Transport


def test_a_half_written_message_is_passed_over(tmp_path):
    folders = dict.fromkeys(["data_folder_in", "data_folder_out", "control_folder"], str(tmp_path))
    with Connection(
        transport=Transport, transport_options=folders | {"polling_interval": 0.01}
    ) as connection:
        queue = connection.SimpleQueue("jobs")
        (tmp_path / f"0_{tmp_path.name}.jobs.msg").touch()
        queue.put("whole")
        assert queue.get(timeout=30).payload == "whole"
