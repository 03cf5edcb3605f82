from django.urls import path

from . import api, pages
from .rules import events as e

PARTY = "api/parties/<uuid:id>/"

urlpatterns = [
    path("parties/", pages.start, name="parties"),
    path("parties/<uuid:id>/", pages.party, name="party"),
    path("parties/<uuid:id>/screen/", pages.screen, name="party_screen"),
    path("parties/<uuid:id>/results/", pages.results, name="party_results"),
    path("parties/<uuid:id>/results.csv", api.ResultsFileView.as_view(), name="party_csv"),
    path("api/parties/", api.PartiesView.as_view()),
    path(PARTY, api.PartyView.as_view()),
    path(f"{PARTY}join/", api.JoinPartyView.as_view()),
    path(f"{PARTY}members/<int:member>/", api.MemberView.as_view()),
    path(f"{PARTY}members/<int:member>/help/", api.MemberHelpView.as_view()),
    path(f"{PARTY}rounds/", api.RoundsView.as_view()),
    path(f"{PARTY}pause/", api.OrderView.as_view(order=e.RoundPaused)),
    path(f"{PARTY}resume/", api.OrderView.as_view(order=e.RoundResumed)),
    path(f"{PARTY}stop/", api.OrderView.as_view(order=e.RoundStopped)),
    path(f"{PARTY}end/", api.OrderView.as_view(order=e.PartyEnded)),
]
