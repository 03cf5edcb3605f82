from drf_spectacular.utils import extend_schema
from rest_framework import serializers
from rest_framework.request import Request
from rest_framework.response import Response
from rest_framework.views import APIView

from . import actions
from .names import clean_name
from .sessions import start_guest_session


class GuestSerializer(serializers.Serializer):
    name = serializers.CharField()
    token = serializers.CharField(read_only=True)

    def validate_name(self, name: str) -> str:
        return clean_name(name)


class Guests(APIView):
    authentication_classes = ()
    permission_classes = ()

    @extend_schema(request=GuestSerializer, responses={201: GuestSerializer})
    def post(self, request: Request) -> Response:
        form = GuestSerializer(data=request.data)
        form.is_valid(raise_exception=True)
        guest, token = actions.create_guest(form.validated_data["name"])
        start_guest_session(request._request, guest)
        return Response({"name": guest.name, "token": token.key}, 201)
