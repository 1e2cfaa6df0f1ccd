from datetime import timedelta

from common.jobs import job
from races.training import runs


@job(every=timedelta(hours=1))
def end_abandoned_runs(key: str) -> None:
    runs.end_abandoned_runs()
