"""`/metrics`: every live worker's counts, for Prometheus."""

from collections.abc import Iterator, Sequence
from itertools import accumulate

import msgspec
from django.conf import settings
from django.db.models import Count, F, Max, Sum
from django.http import Http404, HttpRequest, HttpResponse
from django.utils.crypto import constant_time_compare
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_safe
from prometheus_client import CONTENT_TYPE_LATEST, generate_latest
from prometheus_client.core import (
    CounterMetricFamily,
    GaugeMetricFamily,
    HistogramMetricFamily,
    Metric,
)

from .metrics import LATENCY_BOUNDS, ROUND_BOUNDS, Metrics
from .models import Outage, Worker
from .registry import DEAD_MS

GAUGES = {"tables": "Games in the worker's cache.", "sockets": "Open sockets."}
COUNTERS = {
    "recoveries": "Times that a round left a game to be read again from Postgres.",
    "set_aside": "Times that a damaged game was set aside.",
    "held": "Takes and calls held back to even out latency.",
}
HISTOGRAMS: dict[str, tuple[str, str, Sequence[float]]] = {
    "latency": (
        "action_latency_seconds",
        "From an action's submission to its delivery.",
        LATENCY_BOUNDS,
    ),
    "round_size": ("round_size", "Commands in a round.", ROUND_BOUNDS),
}


class Workers:
    def collect(self) -> Iterator[Metric]:
        latest = Worker.objects.aggregate(at=Max("seen_at", default=0))["at"]
        live = Worker.objects.filter(seen_at__gt=latest - DEAD_MS)
        by_worker = {worker.id: msgspec.convert(worker.tally, Metrics) for worker in live}
        for family, described in (GaugeMetricFamily, GAUGES), (CounterMetricFamily, COUNTERS):
            for name, description in described.items():
                metric = family(f"piles_{name}", description, labels=["worker"])
                for worker, counted in by_worker.items():
                    metric.add_metric([worker], getattr(counted, name))
                yield metric
        for field, (name, description, bounds) in HISTOGRAMS.items():
            histogram = HistogramMetricFamily(f"piles_{name}", description, labels=["worker"])
            for worker, counted in by_worker.items():
                observed = getattr(counted, field)
                buckets = zip([*map(str, bounds), "+Inf"], accumulate(observed.counts), strict=True)
                histogram.add_metric([worker], list(buckets), observed.total)
            yield histogram
        past = Outage.objects.aggregate(n=Count("*"), ms=Sum(F("ended") - F("began"), default=0))
        yield CounterMetricFamily("piles_outages", "Times that no worker could play.", past["n"])
        yield CounterMetricFamily("piles_outage_seconds", "Their length.", past["ms"] / 1000)


@require_safe
@never_cache
def metrics(request: HttpRequest) -> HttpResponse:
    """Exists only for whoever has the operator's token."""
    token, offered = settings.METRICS_TOKEN, request.headers.get("Authorization", "")
    if not token or not constant_time_compare(offered, f"Bearer {token}"):
        raise Http404
    return HttpResponse(generate_latest(Workers()), content_type=CONTENT_TYPE_LATEST)
