"""The analysts' two pages."""

from collections.abc import Callable
from functools import wraps

from django.contrib.auth.decorators import login_required
from django.core.exceptions import PermissionDenied
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.views.decorators.http import require_safe

from . import console
from .api import IsAnalyst
from .dashboard.charts import dashboard
from .dashboard.figures import PLAY, SIZES, DashboardFilter, Figures
from .examples import EXAMPLES
from .logins import connect_to_read, owner_connection
from .schema import VIEWS
from .schema.catalogue import fields_of

Page = Callable[[HttpRequest], HttpResponse]


def for_analysts(page: Page) -> Page:
    @wraps(page)
    def guarded(request: HttpRequest) -> HttpResponse:
        if not getattr(request.user, "is_analyst", False):
            raise PermissionDenied(IsAnalyst.message)
        return page(request)

    return require_safe(login_required(guarded))


@for_analysts
def dashboard_page(request: HttpRequest) -> HttpResponse:
    # The form sends each of its fields, and a blank one there is the choice "Any".
    fields = DashboardFilter().fields
    sent = {name: value.strip() for name, value in request.GET.dict().items()}
    typed = {name: value for name, value in sent.items() if value or name not in fields}
    given = DashboardFilter(data=typed)
    context = {"typed": typed, "sizes": map(str, SIZES), "kinds_of_play": PLAY}
    if not given.is_valid():
        return render(
            request, "analytics/dashboard.html", context | {"errors": given.errors}, status=400
        )
    with connect_to_read() as database:
        shown = dashboard(Figures(database, **given.validated_data))
    return render(request, "analytics/dashboard.html", context | shown)


@for_analysts
def console_page(request: HttpRequest) -> HttpResponse:
    database = owner_connection()
    context = {
        "views": [(view, fields_of(database, name)) for name, view in VIEWS.items()],
        "examples": EXAMPLES,
        "seconds": console.SECONDS,
        "on_screen": console.ON_SCREEN,
        "download": console.DOWNLOAD,
    }
    return render(request, "analytics/console.html", context)
