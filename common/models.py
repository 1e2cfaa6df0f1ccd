from django.db import models


class Job(models.Model):
    """One piece of background work. The broker only wakes workers; this row is the truth."""

    kind = models.CharField(max_length=200)
    key = models.CharField(max_length=300, blank=True)
    lane = models.CharField(max_length=20)
    due_at = models.DateTimeField(null=True, blank=True)
    leased_until = models.DateTimeField(null=True, blank=True)
    started_at = models.DateTimeField(null=True, blank=True)
    finished_at = models.DateTimeField(null=True, blank=True)
    failures = models.PositiveIntegerField(default=0)
    error = models.TextField(blank=True)

    class Meta:
        constraints = [models.UniqueConstraint(fields=["kind", "key"], name="one_job_a_key")]
        indexes = [
            # For workers, which take the oldest due job of a lane.
            models.Index(
                fields=["lane", "due_at"], condition=models.Q(due_at__isnull=False), name="job_due"
            ),
            # For the sweep, which looks for lapsed leases.
            models.Index(
                fields=["leased_until"],
                condition=models.Q(leased_until__isnull=False),
                name="job_leased",
            ),
        ]

    def __str__(self) -> str:
        return f"{self.kind} {self.key}".strip()

    @property
    def state(self) -> str:
        if self.leased_until:
            return "running"
        if self.due_at:
            return "retrying" if self.failures else "waiting"
        return "failed" if self.failures else "done"
