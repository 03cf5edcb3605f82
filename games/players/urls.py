from django.urls import path

from . import api

urlpatterns = [
    path("api/guests/", api.Guests.as_view()),
]
