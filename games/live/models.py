"""When the service has been up. Times are epoch milliseconds on the games' clock."""

from django.db import models


class Worker(models.Model):
    """A server process, and its last heartbeat. `tally` holds its `Metrics`."""

    id = models.TextField(primary_key=True)
    seen_at = models.BigIntegerField()
    tally = models.JSONField(default=dict)

    class Meta:
        default_permissions = ()

    def __str__(self) -> str:
        return self.id


class Outage(models.Model):
    """A time when no worker could commit."""

    began = models.BigIntegerField(primary_key=True)
    ended = models.BigIntegerField()

    class Meta:
        default_permissions = ()

    def __str__(self) -> str:
        return f"{self.began} to {self.ended}"
